// Package formats says which function of the runtime checks each format.
package formats

import (
	"github.com/amfkit/amfkit/gen/jsonrt/format"
	"github.com/amfkit/amfkit/gen/jsonrt/format/idn"
	"github.com/amfkit/amfkit/gen/jsonrt/format/regex"
)

// Format is a function of the runtime, by name for generated code and by value.
type Format struct {
	Package string // its path below jsonrt
	Func    string
	Check   func(string) error
}

var known = map[string]Format{
	"date":                  {"format", "Date", format.Date},
	"date-time":             {"format", "DateTime", format.DateTime},
	"duration":              {"format", "Duration", format.Duration},
	"email":                 {"format", "Email", format.Email},
	"hostname":              {"format/idn", "ASCIIHostname", idn.ASCIIHostname},
	"idn-email":             {"format/idn", "Email", idn.Email},
	"idn-hostname":          {"format/idn", "Hostname", idn.Hostname},
	"ipv4":                  {"format", "IPv4", format.IPv4},
	"ipv6":                  {"format", "IPv6", format.IPv6},
	"iri":                   {"format", "IRI", format.IRI},
	"iri-reference":         {"format", "IRIReference", format.IRIReference},
	"json-pointer":          {"format", "JSONPointer", format.JSONPointer},
	"regex":                 {"format/regex", "Pattern", regex.Pattern},
	"relative-json-pointer": {"format", "RelativeJSONPointer", format.RelativeJSONPointer},
	"time":                  {"format", "Time", format.Time},
	"uri":                   {"format", "URI", format.URI},
	"uri-reference":         {"format", "URIReference", format.URIReference},
	"uri-template":          {"format", "URITemplate", format.URITemplate},
	"uuid":                  {"format", "UUID", format.UUID},
}

// Lookup finds a format of drafts 4 to 2020-12 by its name in a schema.
func Lookup(name string) (Format, bool) {
	f, ok := known[name]
	return f, ok
}
