package testkit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/amfkit/amfkit/schema/wtf8"
)

// node is a JSON value that keeps its spellings and the order of its members.
type node struct {
	kind     jsontext.Kind
	literal  string  // a scalar, as written
	name     string  // its name in its object, as written
	children []*node // items or members
}

func scalar(literal string) *node {
	return &node{kind: jsontext.Value(literal).Kind(), literal: literal}
}

func (n *node) isContainer() bool { return n.kind == '{' || n.kind == '[' }

func parseTree(data []byte) (*node, error) {
	// Both options are needed for lone surrogates, in values and in names.
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	root, err := readNode(decoder)
	if err != nil {
		return nil, err
	}
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, errors.New("more text follows the value")
	}
	return root, nil
}

func readNode(decoder *jsontext.Decoder) (*node, error) {
	n := &node{kind: decoder.PeekKind()}
	if !n.isContainer() {
		literal, err := decoder.ReadValue()
		if err == nil && n.kind == '"' {
			_, err = wtf8.Unquote(literal)
		}
		n.literal = string(literal)
		return n, err
	}
	if _, err := decoder.ReadToken(); err != nil {
		return nil, err
	}
	for decoder.PeekKind() != '}' && decoder.PeekKind() != ']' {
		child, err := readNode(decoder)
		if err == nil && n.kind == '{' {
			name := child.literal
			if child, err = readNode(decoder); err == nil {
				child.name = name
			}
		}
		if err != nil {
			return nil, err
		}
		n.children = append(n.children, child)
	}
	if n.kind == '{' && len(n.members()) < len(n.children) {
		return nil, fmt.Errorf("the object at %q repeats a name", decoder.StackPointer().Parent())
	}
	_, err := decoder.ReadToken()
	return n, err
}

// unquote decodes a string literal that was parsed, or written by this package.
func unquote(literal string) string {
	text, err := wtf8.Unquote([]byte(literal))
	if err != nil {
		panic(fmt.Sprintf("testkit: %q: %v", literal, err))
	}
	return text
}

func (n *node) members() map[string]*node {
	members := make(map[string]*node, len(n.children))
	for _, child := range n.children {
		members[unquote(child.name)] = child
	}
	return members
}

// has tells whether an object has a member of this name, in any spelling.
func (n *node) has(nameLiteral string) bool {
	name := unquote(nameLiteral)
	return slices.ContainsFunc(n.children, func(child *node) bool { return unquote(child.name) == name })
}

func (n *node) clone() *node {
	duplicate := *n
	duplicate.children = make([]*node, len(n.children))
	for i, child := range n.children {
		duplicate.children[i] = child.clone()
	}
	return &duplicate
}

// flatten appends n and everything inside it.
func (n *node) flatten(nodes []*node) []*node {
	nodes = append(nodes, n)
	for _, child := range n.children {
		nodes = child.flatten(nodes)
	}
	return nodes
}

// appendJSON writes n, with the result of space wherever white space may stand.
func (n *node) appendJSON(out []byte, space func() string) []byte {
	out = append(out, space()...)
	if !n.isContainer() {
		return append(append(out, n.literal...), space()...)
	}
	out = append(append(out, byte(n.kind)), space()...)
	for i, child := range n.children {
		if i > 0 {
			out = append(out, ',')
		}
		if n.kind == '{' {
			out = append(scalar(child.name).appendJSON(out, space), ':')
		}
		out = child.appendJSON(out, space)
	}
	end := byte(']')
	if n.kind == '{' {
		end = '}'
	}
	return append(append(out, end), space()...)
}

func (n *node) compact() []byte { return n.appendJSON(nil, func() string { return "" }) }
