package load

import (
	"slices"
	"strconv"
	"strings"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

type kind uint8

const (
	nullKind kind = iota
	boolKind
	numberKind
	stringKind
	arrayKind
	objectKind
)

// value is a JSON value that keeps its order and its place in the source.
type value struct {
	kind kind
	// text is a string's content, or the JSON spelling of another scalar.
	text     string
	children []*value
	byKey    map[string]*value
	at       Position

	parent *value
	// key is the member name, or the index in decimal.
	key   string
	keyAt Position

	// These are set once the value is known to be a schema.
	resource   *resource
	definition bool
	schema     *Schema
}

// Objects up to this size are searched, which is cheaper than a map for each.
const smallObject = 8

func (v *value) add(key string, keyAt Position, child *value) {
	child.parent, child.key, child.keyAt = v, key, keyAt
	v.children = append(v.children, child)
	if v.kind != objectKind || len(v.children) <= smallObject {
		return
	}
	if v.byKey == nil {
		v.byKey = map[string]*value{}
		for _, member := range v.children {
			v.byKey[member.key] = member
		}
	}
	v.byKey[key] = child
}

func (v *value) addItem(item *value) {
	v.add(strconv.Itoa(len(v.children)), item.at, item)
}

func (v *value) addMember(key string, keyAt Position, member *value, faults *Diagnostics) {
	if first := v.member(key); first != nil {
		faults.addf(keyAt, "the key %s is already given on line %d", quoted(key), first.keyAt.Line)
		return
	}
	v.add(key, keyAt, member)
}

// The accessors take nil for an absent value, so that lookups can be chained.

func (v *value) is(k kind) bool { return v != nil && v.kind == k }

func (v *value) isTrue() bool { return v.is(boolKind) && v.text == "true" }

func (v *value) isSchema() bool { return v.is(objectKind) || v.is(boolKind) }

func (v *value) members() []*value {
	if !v.is(objectKind) {
		return nil
	}
	return v.children
}

func (v *value) items() []*value {
	if !v.is(arrayKind) {
		return nil
	}
	return v.children
}

func (v *value) member(key string) *value {
	if v != nil && v.byKey != nil {
		return v.byKey[key]
	}
	for _, member := range v.members() {
		if member.key == key {
			return member
		}
	}
	return nil
}

// str gives the content of a string, and "" for anything else.
func (v *value) str() string {
	if !v.is(stringKind) {
		return ""
	}
	return v.text
}

func (v *value) pointer() string {
	var tokens []string
	for ; v.parent != nil; v = v.parent {
		tokens = append(tokens, jsonrt.EscapeStep(v.key))
	}
	tokens = append(tokens, "")
	slices.Reverse(tokens)
	return strings.Join(tokens, "/")
}

// follow gives the value at a JSON Pointer, or nil.
func (v *value) follow(pointer string) *value {
	for _, token := range strings.Split(pointer, "/")[1:] {
		index, err := strconv.Atoi(token)
		if items := v.items(); err == nil && index >= 0 && index < len(items) && items[index].key == token {
			v = items[index]
		} else {
			v = v.member(jsonrt.UnescapeStep(token))
		}
	}
	return v
}

// describe names a value in a sentence.
func (v *value) describe() string {
	switch {
	case v.kind == objectKind:
		return "an object"
	case v.kind == arrayKind && len(v.children) == 0:
		return "an empty array"
	case v.kind == arrayKind:
		return "an array"
	case v.kind == stringKind:
		return "the string " + quoted(v.text)
	}
	return shortened(v.text)
}

func quoted(text string) string { return strconv.Quote(shortened(text)) }

func shortened(text string) string {
	const limit = 200
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "..."
}
