package relay_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"math/big"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// The scripts of amf send and amf listen are here, where a real relay may be linked.
func TestCommands(t *testing.T) {
	t.Parallel()
	check(t, buildCommands())
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", binDir+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("AMF_RELAY", "no URL until a relay runs")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "await-relay": awaitRelay, "eventually": succeedsEventually, "certificate": certificate,
		},
	})
}

// exits runs "exits STATUS PROGRAM ARGS...", since "! exec" does not tell 1 from 2.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if failure, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(failure.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want the status %s", err, args[0])
	}
}

func poll(ts *testscript.TestScript, done func() bool) {
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("waited %v in vain", patience)
		}
	}
}

// awaitRelay sets AMF_RELAY from the log in the file that it is given.
func awaitRelay(ts *testscript.TestScript, _ bool, args []string) {
	poll(ts, func() bool {
		log, _ := os.ReadFile(ts.MkAbs(args[0]))
		match := regexp.MustCompile(`msg=listening url=(\S+) `).FindSubmatch(log)
		if match != nil {
			ts.Setenv("AMF_RELAY", string(match[1]))
		}
		return match != nil
	})
}

func succeedsEventually(ts *testscript.TestScript, _ bool, args []string) {
	poll(ts, func() bool { return ts.Exec(args[0], args[1:]...) == nil })
}

// certificate writes a new one for 127.0.0.1 to cert.pem, and its key to key.pem.
func certificate(ts *testscript.TestScript, _ bool, _ []string) {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	for name, block := range map[string]*pem.Block{
		"cert.pem": {Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))},
		"key.pem":  {Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))},
	} {
		ts.Check(os.WriteFile(ts.MkAbs(name), pem.EncodeToMemory(block), 0o600))
	}
}

func TestClientsDoNotLinkNATS(t *testing.T) {
	t.Parallel()
	packages := string(must(exec.Command("go", "list", "-deps", "-test", "./client", "../../cmd/amf").Output()))
	if !strings.Contains(packages, "relay/client\n") || strings.Contains(packages, "nats-io") {
		t.Errorf("the dependencies are:\n%s", packages)
	}
}
