package conformance_test

import (
	"bytes"
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/hex"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/conformance/vectors"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// amfCommand is the path of the built command.
type amfCommand string

func (path amfCommand) run(t *testing.T, secret, input string, args ...string) (stdout []byte, status int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), string(path), args...)
	cmd.Env, cmd.Stdin = append(os.Environ(), "AMF_SECRET="+secret), strings.NewReader(input)
	stdout, err := cmd.Output()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return stdout, cmd.ProcessState.ExitCode()
}

// verdicts runs "amf verify --json", and checks that its status agrees with them.
func (path amfCommand) verdicts(t *testing.T, secret, input string, flags ...string) (verdicts []vectors.Verdict) {
	t.Helper()
	stdout, status := path.run(t, secret, input, append([]string{"verify", "--json"}, flags...)...)
	wantStatus := 0
	for line := range bytes.Lines(stdout) {
		result := struct {
			OK     bool
			Reason vectors.Verdict
		}{Reason: vectors.OK}
		if err := json.Unmarshal(line, &result); err != nil || result.OK != (result.Reason == vectors.OK) {
			t.Fatalf("%s: %v", line, err)
		}
		if verdicts = append(verdicts, result.Reason); !result.OK {
			wantStatus = 1
		}
	}
	if status != wantStatus {
		t.Errorf("the status is %d, want %d", status, wantStatus)
	}
	return verdicts
}

func TestVectorsThroughTheCommand(t *testing.T) {
	t.Parallel()
	command := amfCommand(filepath.Join(t.TempDir(), "amf.exe"))
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", string(command), "../cmd/amf").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Run("sign", command.signVectors)
	t.Run("verify", command.verifyVectors)
	t.Run("verify as one stream", command.verifyStream)
	t.Run("extensions", command.extensionVectors)
}

func (path amfCommand) signVectors(t *testing.T) {
	quote := func(s string) []byte {
		quoted, _ := jsonrt.AppendQuoted(nil, s)
		return quoted
	}
	for _, c := range vectors.Sign() {
		recipient := []byte("null")
		if c.Recipient != nil {
			recipient = quote(*c.Recipient)
		}
		unsigned := fmt.Sprintf(`{"payload":%s,"id":%s,"sender":%s,"recipient":%s,"sentAt":%q}`, c.Payload, quote(c.ID), quote(c.Sender), recipient, c.SentAt)
		wire, _ := path.run(t, c.Secret, unsigned, "sign")
		wantText(t, c.Name, c.Wire+"\n", wire)
		text, _ := path.run(t, "", unsigned, "inspect", "--raw")
		wantText(t, c.Name, c.Canonical, text)
	}
}

func (path amfCommand) verifyVectors(t *testing.T) {
	for _, c := range vectors.Verify() {
		if diff := cmp.Diff([]vectors.Verdict{c.Want}, path.verdicts(t, c.Secret, c.Wire)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.Name, diff)
		}
	}
}

func (path amfCommand) verifyStream(t *testing.T) {
	var (
		stream strings.Builder
		want   []vectors.Verdict
	)
	for range 20 { // enough for several batches
		for _, c := range vectors.Verify() {
			if c.Secret == vectors.TrafficSecret && c.Wire != "" {
				stream.WriteString(c.Wire + "\n")
				want = append(want, c.Want)
			}
		}
	}
	if diff := cmp.Diff(want, path.verdicts(t, vectors.TrafficSecret, stream.String())); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func (path amfCommand) extensionVectors(t *testing.T) {
	keyFile := func(key any) string {
		file := filepath.Join(t.TempDir(), "key.pem")
		block := &pem.Block{Type: "PRIVATE KEY", Bytes: orPanic(x509.MarshalPKCS8PrivateKey(key))}
		if err := os.WriteFile(file, pem.EncodeToMemory(block), 0o600); err != nil {
			t.Fatal(err)
		}
		return file
	}
	for _, c := range vectors.Extensions() {
		var flags []string
		if c.Ed25519Public != nil {
			flags = []string{"--public-key", hex.EncodeToString(c.Ed25519Public)}
		}
		if c.X25519Private != nil {
			flags = append(flags, "--unseal-key", keyFile(orPanic(ecdh.X25519().NewPrivateKey(c.X25519Private))))
		}
		if diff := cmp.Diff([]vectors.Verdict{c.Want}, path.verdicts(t, c.Secret, c.Wire, flags...)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.Name, diff)
		}
		plaintext, _ := path.run(t, c.Secret, c.Wire, append([]string{"open"}, flags...)...)
		wantText(t, c.Name, c.Canonical, bytes.TrimSuffix(plaintext, []byte("\n")))
		if c.Ed25519Seed != nil {
			wire, _ := path.run(t, "", c.Canonical, "sign", "--key", keyFile(ed25519.NewKeyFromSeed(c.Ed25519Seed)))
			wantText(t, c.Name, c.Wire+"\n", wire)
		}
	}
}
