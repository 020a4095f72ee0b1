package amf

import (
	"maps"
	"slices"
)

// Agent is what a [Keyring] knows of one agent.
type Agent struct {
	// Keys verify the agent's messages. There are several while one replaces another.
	Keys []Key
	// SealKey is where payloads for the agent are sealed to, or nil.
	SealKey *SealKey
	// LoginSecret verifies the agent's logins to a relay and nothing else, or is nil.
	LoginSecret *Secret
}

// Keyring holds keys by agent. One agent's key never verifies another's message.
// It does not change once it is made.
type Keyring struct {
	agents map[string]Agent
	unset  []string
}

// NewKeyring returns a keyring of agents, each under the text that its
// envelopes give as sender. [LoadKeyring] reads one from a file.
func NewKeyring(agents map[string]Agent) *Keyring {
	k := &Keyring{agents: make(map[string]Agent, len(agents))}
	for id, agent := range agents {
		agent.Keys = slices.Clone(agent.Keys)
		k.agents[id] = agent
	}
	return k
}

// KeysOf returns the keys that verify the messages of sender.
func (k *Keyring) KeysOf(sender string) ([]Key, error) {
	if k == nil {
		return nil, errNoKey
	}
	return slices.Clip(k.agents[sender].Keys), nil
}

// Agent returns what the keyring holds for an agent.
func (k *Keyring) Agent(id string) (agent Agent, known bool) {
	agent, known = k.agents[id]
	agent.Keys = slices.Clone(agent.Keys)
	return agent, known
}

func (k *Keyring) sealKeyOf(id string) *SealKey {
	if k == nil {
		return nil
	}
	return k.agents[id].SealKey
}

// Agents returns the ids of all agents, sorted.
func (k *Keyring) Agents() []string { return slices.Sorted(maps.Keys(k.agents)) }

// LoginKeys returns the keys that verify logins to a relay: each agent's Ed25519
// keys and its login secret, but no message secret, which its peers hold too.
func (k *Keyring) LoginKeys() Keys {
	return KeysFunc(func(sender string) ([]Key, error) {
		agent, _ := k.Agent(sender)
		keys := slices.DeleteFunc(agent.Keys, func(key Key) bool { return !isPublic(key) })
		if agent.LoginSecret != nil {
			keys = append(keys, agent.LoginSecret)
		}
		return keys, nil
	})
}

func isPublic(key Key) bool {
	if expiring, ok := key.(expiringKey); ok {
		return isPublic(expiring.Key)
	}
	_, ok := key.(*PublicKey)
	return ok
}

// UnsetVariables returns the sorted names of the environment variables that the
// keyring's file names but that were unset or empty. That is no error, because a
// shared file may name secrets that only other machines hold.
func (k *Keyring) UnsetVariables() []string { return slices.Clone(k.unset) }
