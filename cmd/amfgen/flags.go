package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/amfkit/amfkit/gen"
	"github.com/amfkit/amfkit/schema"
)

const usage = `amfgen writes Go types, validators, decoders and encoders for JSON Schemas.

Usage:
  amfgen [flags] SCHEMA...

A SCHEMA is a JSON or YAML file, or a folder of them. The network is never used.

Examples:
  //go:generate go tool amfgen order.json
  amfgen -o api/types.go -package api -root Order schemas/order.yaml
  amfgen -map https://example.com/schemas/=vendor/schemas -only Invoice,Receipt billing.json

Exit status: 0 done; 1 a schema is broken, or -check found stale output; 2 the call was wrong.

Flags:
`

// call is what the command line asks for.
type call struct {
	gen.Config
	check, version bool
}

func parseFlags(args []string) (*call, error) {
	c := &call{}
	c.Libraries = []gen.Library{{BaseURL: schema.BaseURL, FS: schema.FS, ImportPath: "github.com/amfkit/amfkit/generated"}}
	flags := c.flags()
	// The flag package stops at the first schema, but people put flags after it too.
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			if errors.Is(err, flag.ErrHelp) {
				fmt.Print(usage)
				flags.SetOutput(os.Stdout)
				flags.PrintDefaults()
			}
			return nil, err
		}
		rest := flags.Args()
		taken := min(1, len(rest))
		if parsed := len(args) - len(rest); parsed > 0 && args[parsed-1] == "--" {
			taken = len(rest)
		}
		c.Schemas, args = append(c.Schemas, rest[:taken]...), rest[taken:]
	}
	if c.Package == "" && filepath.Dir(c.Output) == "." {
		c.Package = strings.TrimSuffix(os.Getenv("GOPACKAGE"), "_test")
	}
	return c, nil
}

func (c *call) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("amfgen", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&c.Output, "o", "", "the Go `FILE` to write (for order.json, order_gen.go)")
	flags.StringVar(&c.Package, "package", "", "the package's `NAME` (that of the files beside the output)")
	flags.StringVar(&c.Root, "root", "", "the `NAME` of the first schema's type (from its title or file name)")
	flags.StringVar(&c.Draft, "draft", "", "the `DRAFT` where $schema is absent: 4, 6, 7, 2019-09 or 2020-12 (the default)")
	flags.StringVar(&c.Formats, "formats", "", "`MODE` assert or annotate (drafts 4 to 7 assert; later ones follow their vocabulary)")
	flags.StringVar(&c.ConfigFile, "config", "", "a JSON or YAML `FILE` of initialisms and x-go-* overrides")
	flags.Func("map", "serve URLs from a folder, as `URL_PREFIX=DIR`; may be repeated", func(value string) error {
		prefix, dir, ok := strings.Cut(value, "=")
		if !ok || prefix == "" || dir == "" {
			return errors.New("want URL_PREFIX=DIR")
		}
		c.Maps = append(c.Maps, gen.Map{Prefix: prefix, Dir: dir})
		return nil
	})
	flags.Func("only", "generate only these definitions and what they need, as `KEY,KEY`; may be repeated", func(value string) error {
		c.Only = append(c.Only, strings.Split(value, ",")...)
		return nil
	})
	flags.Func("import", "reuse the types that amfgen wrote into this `PACKAGE`; may be repeated", func(value string) error {
		c.Imports = append(c.Imports, value)
		return nil
	})
	flags.BoolVar(&c.KeepOrder, "keep-order", false, "keep the order of members through decoding and encoding")
	flags.BoolVar(&c.Standalone, "standalone", false, "write the runtime into ./jsonrt beside the output, so that it needs no amfkit")
	flags.BoolVar(&c.Codecs, "codecs", false, "export a jsonrt.Codec for each type, to decode it from part of a document")
	flags.BoolVar(&c.check, "check", false, "write nothing, and fail if the output is stale")
	flags.BoolVar(&c.version, "version", false, "print the version")
	return flags
}
