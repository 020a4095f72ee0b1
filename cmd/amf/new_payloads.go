package main

import (
	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
)

var payloadKinds = []payloadKind{
	{
		name:    "task-request",
		short:   "Ask an agent to carry out a task",
		example: `--from planner --to coder --task-id t-1 --description "Ship it" --input '{"branch":"main"}'`,
		flags:   taskRequestFlags,
	},
	{
		name:    "task-result",
		short:   "Report the outcome of a task",
		example: `--from coder --to planner --task-id t-1 --status success --output @report.json`,
		flags:   taskResultFlags,
	},
	{
		name:    "event",
		short:   "Announce that something happened",
		example: `--from coder --broadcast --topic task.completed --data '{"taskId":"t-1"}'`,
		flags:   eventFlags,
	},
	{
		name:    "heartbeat",
		short:   "Report an agent's health",
		example: `--from coder --broadcast --load 0.3`,
		flags:   heartbeatFlags,
	},
	{
		name:    "error",
		short:   "Report a fault",
		example: `--from coder --to planner --code TIMEOUT --message "No answer in 30 s"`,
		flags:   errorFlags,
	},
}

// ifGiven returns option if its flag was given, since absent and empty differ.
func ifGiven[P any](cmd *cobra.Command, flag string, option amf.PayloadOption[P]) amf.PayloadOption[P] {
	if cmd.Flags().Changed(flag) {
		return option
	}
	return func(*P) {}
}

func taskRequestFlags(cmd *cobra.Command) func() (*amf.Draft, error) {
	taskID := cmd.Flags().String("task-id", "", "the `ID` of the task")
	description := cmd.Flags().String("description", "", "what is to be done, as `TEXT`")
	readInput := jsonFlag(cmd, "input", "what the task works on")
	deadline := cmd.Flags().String("deadline", "", "the RFC 3339 `TIME` at which the result is due")
	require(cmd, "task-id", "description")
	return func() (*amf.Draft, error) {
		input, err := readInput()
		return amf.NewTaskRequest(*taskID, *description, input, ifGiven(cmd, "deadline", amf.WithDeadline(amf.Timestamp(*deadline)))), err
	}
}

func taskResultFlags(cmd *cobra.Command) func() (*amf.Draft, error) {
	taskID := cmd.Flags().String("task-id", "", "the `ID` of the task")
	status := cmd.Flags().String("status", "", "the `STATUS`: success, failure or partial")
	readOutput := jsonFlag(cmd, "output", "what the task produced")
	failure := cmd.Flags().String("error", "", "what went wrong, as `TEXT`")
	require(cmd, "task-id", "status")
	completeWith(cmd, "status", string(amf.Success), string(amf.Failure), string(amf.Partial))
	return func() (*amf.Draft, error) {
		output, err := readOutput()
		return amf.NewTaskResult(*taskID, amf.TaskStatus(*status), output, ifGiven(cmd, "error", amf.WithError(*failure))), err
	}
}

func eventFlags(cmd *cobra.Command) func() (*amf.Draft, error) {
	topic := cmd.Flags().String("topic", "", "the `TOPIC`, such as task.completed")
	readData := jsonFlag(cmd, "data", "the details")
	require(cmd, "topic")
	return func() (*amf.Draft, error) {
		data, err := readData()
		return amf.NewEvent(*topic, data), err
	}
}

func heartbeatFlags(cmd *cobra.Command) func() (*amf.Draft, error) {
	status := cmd.Flags().String("status", string(amf.Alive), "the `STATUS`: alive, degraded or shutting-down")
	load := cmd.Flags().Float64("load", 0, "how busy the agent is, a `NUMBER` from 0 to 1")
	completeWith(cmd, "status", string(amf.Alive), string(amf.Degraded), string(amf.ShuttingDown))
	return func() (*amf.Draft, error) {
		return amf.NewHeartbeat(amf.HeartbeatStatus(*status), ifGiven(cmd, "load", amf.WithLoad(*load))), nil
	}
}

func errorFlags(cmd *cobra.Command) func() (*amf.Draft, error) {
	code := cmd.Flags().String("code", "", "the `CODE` of the fault, for programs")
	message := cmd.Flags().String("message", "", "the `TEXT` that explains it to people")
	related := cmd.Flags().String("related-message-id", "", "the `ID` of the message that caused it")
	require(cmd, "code", "message")
	return func() (*amf.Draft, error) {
		return amf.NewError(*code, *message, ifGiven(cmd, "related-message-id", amf.WithRelatedMessage(*related))), nil
	}
}
