package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// serverVariable makes this program a NATS server, with its data in the folder that it names.
const serverVariable = "AMF_BENCH_NATS_DIR"

func serveJetStream(dir string) error {
	s, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: dir, SyncAlways: true, NoLog: true})
	if err != nil {
		return err
	}
	if s.Start(); !s.ReadyForConnections(time.Minute) {
		return errors.New("the server did not start")
	}
	log.Print("listening url=", s.ClientURL())
	s.WaitForShutdown()
	return errors.New("the server was shut down")
}

// bare is JetStream at its cheapest: no message ids, no checks, and no deletion on acknowledgement.
type bare struct {
	*child
	atomic    bool
	conns     []*nats.Conn
	streams   []jetstream.JetStream
	consumers []jetstream.Consumer
}

const bareStream = "BARE"

func (b bench) startBare(ctx context.Context, pairs int, atomic bool) (_ broker, err error) {
	dir, err := os.MkdirTemp(b.work, "bare-")
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	command := exec.Command(self)
	command.Env = append(os.Environ(), serverVariable+"="+dir)
	s := &bare{atomic: atomic}
	if s.child, err = startChild(command, dir); err != nil {
		return nil, err
	}
	for pair := range pairs {
		if err := s.connect(ctx, pair); err != nil {
			s.close()
			return nil, err
		}
	}
	return s, nil
}

func subjectOf(pair int) string { return fmt.Sprint("inbox.", pair) }

func (s *bare) connect(ctx context.Context, pair int) error {
	conn, err := nats.Connect(s.url, nats.NoReconnect())
	if err != nil {
		return err
	}
	s.conns = append(s.conns, conn)
	js, err := jetstream.New(conn)
	if err != nil {
		return err
	}
	stream, err := js.CreateStream(ctx, jetstream.StreamConfig{Name: bareStream, Subjects: []string{"inbox.*"}, AllowAtomicPublish: true})
	if err != nil {
		return err
	}
	consumer, err := stream.CreateConsumer(ctx, jetstream.ConsumerConfig{Durable: fmt.Sprint(pair), FilterSubject: subjectOf(pair), MaxAckPending: -1})
	s.streams, s.consumers = append(s.streams, js), append(s.consumers, consumer)
	return err
}

func (s *bare) send(ctx context.Context, pair int, batch [][]byte) error {
	if s.atomic && len(batch) > 1 {
		return s.sendAtomic(ctx, pair, batch)
	}
	futures := make([]jetstream.PubAckFuture, len(batch))
	for i, wire := range batch {
		var err error
		if futures[i], err = s.streams[pair].PublishAsync(subjectOf(pair), wire); err != nil {
			return err
		}
	}
	for _, future := range futures {
		select {
		case <-future.Ok():
		case err := <-future.Err():
			return err
		}
	}
	return nil
}

func (s *bare) sendAtomic(ctx context.Context, pair int, batch [][]byte) error {
	id, subject := []string{rand.Text()}, subjectOf(pair)
	message := func(i int) *nats.Msg {
		return &nats.Msg{Subject: subject, Data: batch[i], Header: nats.Header{"Nats-Batch-Id": id, "Nats-Batch-Sequence": {strconv.Itoa(i + 1)}}}
	}
	for i := range len(batch) - 1 {
		if err := s.conns[pair].PublishMsg(message(i)); err != nil {
			return err
		}
	}
	commit := message(len(batch) - 1)
	commit.Header.Set("Nats-Batch-Commit", "1")
	_, err := s.streams[pair].PublishMsg(ctx, commit)
	return err
}

func (s *bare) receive(ctx context.Context, pair, count int, arrived func([]byte)) error {
	messages, err := s.consumers[pair].Messages(jetstream.PullMaxMessages(fetchSize))
	if err != nil {
		return err
	}
	defer messages.Stop()
	defer context.AfterFunc(ctx, messages.Stop)()
	for range count {
		m, err := messages.Next()
		if err != nil {
			return err
		}
		arrived(m.Data())
		if err := m.Ack(); err != nil {
			return err
		}
	}
	return s.conns[pair].Flush()
}

func (s *bare) close() {
	for _, conn := range s.conns {
		conn.Close()
	}
	s.stop()
}
