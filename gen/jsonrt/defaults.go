package jsonrt

// Default decodes the default value of a member, which the generator has found
// valid. One that the Go type cannot hold leaves the member absent.
func Default[T any](target *T, text string, decode Decoder[T]) {
	_ = Unmarshal(target, []byte(text), Accept, decode)
}

// UpdateItems calls update on each item.
func UpdateItems[T any](items []T, update func(*T)) {
	for i := range items {
		update(&items[i])
	}
}

// UpdateMembers calls update on each member.
func UpdateMembers[T any](members map[string]T, update func(*T)) {
	for name, value := range members {
		update(&value)
		members[name] = value
	}
}
