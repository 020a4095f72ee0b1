package amf

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/amfkit/amfkit/amf/internal/keyfile"
	"github.com/amfkit/amfkit/generated"
)

// LoadKeyring reads a keyring file, and the secrets that it names from the environment.
func LoadKeyring(path string) (*Keyring, error) {
	file, err := keyfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("amf: reading the keyring: %w", err)
	}
	keyring, err := ParseKeyring(file, os.Getenv)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return keyring, nil
}

// ParseKeyring reads the content of a keyring file. Getenv, such as [os.Getenv],
// gives the secrets that it names; see [Keyring.UnsetVariables].
func ParseKeyring(file []byte, getenv func(name string) string) (*Keyring, error) {
	var parsed generated.KeyringFile
	if err := parsed.UnmarshalJSON(fileText(file)); err != nil {
		return nil, fmt.Errorf("amf: invalid keyring: %w", err)
	}
	loader := keyringLoader{getenv: getenv, unset: map[string]bool{}, forLogin: map[string]bool{}}
	agents := make(map[string]Agent, len(parsed.Agents.Extra))
	for _, id := range slices.Sorted(maps.Keys(parsed.Agents.Extra)) {
		agent, err := loader.agent(parsed.Agents.Extra[id])
		if err != nil {
			return nil, fmt.Errorf("%w (agent %s of the keyring)", err, quote(id))
		}
		agents[id] = agent
	}
	return &Keyring{agents: agents, unset: slices.Sorted(maps.Keys(loader.unset))}, nil
}

type keyringLoader struct {
	getenv   func(string) string
	unset    map[string]bool
	forLogin map[string]bool // the use of each secret so far
}

func (l *keyringLoader) agent(entry generated.KeyringAgent) (agent Agent, err error) {
	for _, listed := range entry.Keys {
		key, err := l.key(listed)
		if err != nil {
			return agent, err
		}
		if listed.NotAfter != nil {
			notAfter, err := listed.NotAfter.Time()
			if err != nil {
				return agent, err
			}
			key = Expiring(key, notAfter)
		}
		agent.Keys = append(agent.Keys, key)
	}
	if entry.X25519 != nil {
		if agent.SealKey, err = ParseSealKey([]byte(*entry.X25519)); err != nil {
			return agent, err
		}
	}
	if entry.LoginSecretEnv != nil {
		agent.LoginSecret, err = l.secret(*entry.LoginSecretEnv, true)
	}
	return agent, err
}

func (l *keyringLoader) key(listed generated.KeyringKey) (Key, error) {
	if listed.Ed25519 != nil {
		return ParsePublicKey([]byte(*listed.Ed25519))
	}
	secret, err := l.secret(*listed.SecretEnv, false)
	if secret == nil {
		return unsetSecret{variable: *listed.SecretEnv}, err
	}
	return secret, nil
}

// secret returns nil if the variable is unset.
func (l *keyringLoader) secret(variable string, forLogin bool) (*Secret, error) {
	text := l.getenv(variable)
	if text == "" {
		l.unset[variable] = true
		return nil, nil
	}
	if earlier, used := l.forLogin[text]; used && earlier != forLogin {
		return nil, fmt.Errorf("amf: the secret in %s serves for both messages and logins, so a peer could log in with it", variable)
	}
	l.forLogin[text] = forLogin
	return NewSecret(text)
}

// unsetSecret verifies nothing, and says why.
type unsetSecret struct {
	lasting
	variable string
}

func (s unsetSecret) KeysOf(string) ([]Key, error) { return []Key{s}, nil }

func (s unsetSecret) verify(_ [sha256.Size]byte, signature string) error {
	if strings.HasPrefix(signature, ed25519Prefix) {
		return errWantHMAC
	}
	return fmt.Errorf("the keyring takes the sender's secret from %s, which is not set", s.variable)
}
