package adapter

import (
	"encoding/base64"
	"encoding/hex"
)

// NewBytes returns data as it travels.
func NewBytes[T ~string | ~[]byte](data T) Bytes {
	return Bytes(base64.StdEncoding.EncodeToString([]byte(data)))
}

// Decode returns the data. It cannot fail for Bytes that the schema accepts.
func (b Bytes) Decode() []byte {
	data, _ := base64.StdEncoding.DecodeString(string(b))
	return data
}

// NewKey returns key as it travels, or nil for none.
func NewKey(key []byte) *Key {
	if key == nil {
		return nil
	}
	return new(Key(hex.EncodeToString(key)))
}

// Decode returns the key's 32 bytes. It cannot fail for a Key that the schema accepts.
func (k Key) Decode() []byte {
	key, _ := hex.DecodeString(string(k))
	return key
}
