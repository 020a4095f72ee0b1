package schema_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/schema"
)

func TestExtensionShapes(t *testing.T) {
	hex := strings.Repeat("ab", 32)
	type edit struct{ from, to string }
	for file, c := range map[string]struct {
		valid  string
		breaks []edit
	}{
		"sealed.json": {`{"box":"AAAA"}`, []edit{{`"box"`, `"Box"`}, {`"AAAA"`, `1`}}},
		"blob-reference.json": {
			`{"digest":"sha256:` + hex + `","size":3,"mediaType":"text/plain","sealed":true}`,
			[]edit{{"sha256:ab", "sha256:.."}, {":3", ":-1"}, {":3", ":1.5"}, {":3", ":9007199254740992"}, {"true", `"yes"`}},
		},
		"keyring.json": {
			`{"agents":{"a":{"keys":[{"ed25519":"` + hex + `","notAfter":"2027-06-01T00:00:00Z"},{"secretEnv":"A_SECRET"}],` +
				`"x25519":"` + hex + `","loginSecretEnv":"A_LOGIN"}}}`,
			[]edit{
				{`{"agents"`, `{"agent":{},"agents"`}, {`"a"`, `""`}, {`"keys"`, `"key"`}, {"notAfter", "notafter"},
				{"06-01", "06-31"}, {"abab", "ab"}, {"A_SECRET", "a secret"}, {`{"secretEnv":"A_SECRET"}`, `{}`},
				{`"notAfter"`, `"secretEnv":"B","notAfter"`},
			},
		},
		"pact-mandate.json": {
			`{"version":"0.1","id":"m","grantor":"a","grantee":"b","scope":{"description":"d","actions":["read"],` +
				`"resources":[],"maxPaymentUsdc":null},"issuedAt":"2026-04-14T10:00:00Z","expiresAt":null,"signature":"s"}`,
			[]edit{{"0.1", "0.2"}, {`["read"]`, `[1]`}, {`,"maxPaymentUsdc":null`, ``}, {`"expiresAt":null`, `"expiresAt":"soon"`}},
		},
		"signal-event.json": {
			`{"id":"e","topic":"a.b","publisher":"a","publishedAt":"2026-04-14T10:00:00Z","idempotencyKey":"k","payload":null,"signature":"s"}`,
			[]edit{{`"payload":null,`, ``}, {`"k"`, `1`}},
		},
		"lax-decision.json": {
			`{"id":"d","taskId":"t","agent":"a","selectedRuntimeId":"r","estimatedLatencyMs":1.5,"reason":"","decidedAt":"2026-04-14T10:00:00Z"}`,
			[]edit{{`1.5`, `"1.5"`}, {`"reason":"",`, ``}},
		},
	} {
		if err := schema.ValidateAs(file, []byte(c.valid)); err != nil {
			t.Errorf("%s: %v", file, err)
		}
		for _, e := range c.breaks {
			broken := strings.Replace(c.valid, e.from, e.to, 1)
			if err := schema.ValidateAs(file, []byte(broken)); !errors.Is(err, schema.ErrInvalid) {
				t.Errorf("%s with %s changed to %s: got %v, want a refusal", file, e.from, e.to, err)
			}
		}
	}
}
