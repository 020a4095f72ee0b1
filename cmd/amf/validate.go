package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/gen"
	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/schema"
)

func validateCommand() *cobra.Command {
	var (
		input inputFlags
		other schemaFlags
	)
	cmd := &cobra.Command{
		Use:   "validate [FILE...]",
		Short: "Check documents against AMF's schemas, or any other",
		Long: `Check envelopes against AMF's schemas, without a key: a signature must be
there, but is not verified.

With --schema, check any JSON documents against that schema, in JSON or YAML. The
verdicts are those of the code that amfgen would generate. AMF's own schemas can
be referred to, and nothing is fetched from the network.`,
		Example: `  amf validate inbox.jsonl
  amf validate --schema order.json orders.jsonl
  amf validate --schema 'mcp.json#/$defs/CallToolRequest' request.json`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			validate, err := other.validator(cmd, input.limits)
			if err != nil {
				return err
			}
			return input.judge(cmd, paths, "valid", func(d document) error {
				err := validate(d.Text)
				if err == nil && input.json {
					d.reportAccepted(nil)
				}
				return err
			})
		},
	}
	other.register(cmd)
	input.register(cmd)
	input.registerJSON(cmd)
	cmd.MarkFlagsMutuallyExclusive("schema", "max-depth")
	return cmd
}

// schemaFlags name a schema other than AMF's.
type schemaFlags struct {
	schema         fileFlag
	draft, formats string
	maps           []string
}

func (f *schemaFlags) register(cmd *cobra.Command) {
	cmd.Flags().Var(&f.schema, "schema", "check against this schema; a JSON Pointer may follow, after #")
	cmd.Flags().StringVar(&f.draft, "draft", "", "the `DRAFT` of a schema that has no $schema (default 2020-12)")
	cmd.Flags().StringVar(&f.formats, "formats", "", "`MODE` assert or annotate (default as the draft says)")
	cmd.Flags().StringArrayVar(&f.maps, "map", nil, "serve references from a folder, as `URL_PREFIX=DIR`; may be repeated")
	completeWith(cmd, "draft", "4", "6", "7", "2019-09", "2020-12")
	completeWith(cmd, "formats", "assert", "annotate")
}

func (f *schemaFlags) validator(cmd *cobra.Command, limits amf.Limits) (func([]byte) error, error) {
	if f.schema == "" {
		if slices.ContainsFunc([]string{"draft", "formats", "map"}, cmd.Flags().Changed) {
			return nil, errors.New("--draft, --formats and --map need --schema")
		}
		return func(text []byte) error { return amf.Validate(text, limits) }, nil
	}
	config := gen.Config{
		Schemas: []string{string(f.schema)}, Draft: f.draft, Formats: f.formats,
		Libraries: []gen.Library{{BaseURL: schema.BaseURL, FS: schema.FS}},
	}
	for _, mapping := range f.maps {
		prefix, dir, _ := strings.Cut(mapping, "=")
		if prefix == "" || dir == "" {
			return nil, fmt.Errorf("--map: %q is not URL_PREFIX=DIR", mapping)
		}
		config.Maps = append(config.Maps, gen.Map{Prefix: prefix, Dir: dir})
	}
	validator, err := gen.Compile(config)
	if errors.Is(err, gen.ErrConfig) || err != nil && !f.exists() {
		return nil, err
	}
	if err != nil {
		cmd.PrintErrln(err)
		return nil, errRefused
	}
	for _, warning := range validator.Warnings {
		cmd.PrintErrln(warning)
	}
	return func(text []byte) error { return withReason(validator.Validate(text)) }, nil
}

// exists tells a broken schema from a wrong call.
func (f *schemaFlags) exists() bool {
	withoutPointer, _, _ := strings.Cut(string(f.schema), "#")
	return slices.ContainsFunc([]string{string(f.schema), withoutPointer}, func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	})
}

// withReason names a verdict on any document as one on an envelope is named.
func withReason(err error) error {
	switch {
	case errors.As(err, new(*jsonrt.SyntaxError)):
		return &amf.Error{Reason: amf.ErrMalformed, Err: err}
	case errors.As(err, new(*jsonrt.ValidationError)):
		return &amf.Error{Reason: amf.ErrSchema, Err: err}
	}
	return err
}
