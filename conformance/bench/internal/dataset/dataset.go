// Package dataset reads schemas with valid documents.
package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Set is a schema and documents that it accepts.
type Set struct {
	Name string
	// Schema is the file's absolute path.
	Schema    string
	Documents [][]byte
}

// Group is the sets over which a mean is taken.
type Group struct {
	Name string
	Sets []Set
}

// Sets returns those of all groups.
func Sets(groups []Group) (sets []Set) {
	for _, group := range groups {
		sets = append(sets, group.Sets...)
	}
	return sets
}

// Folder reads the sets in dir, each a folder with schema.json and instances.jsonl.
func Folder(dir string) ([]Set, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var sets []Set
	for _, entry := range entries {
		set := Set{Name: entry.Name(), Schema: filepath.Join(dir, entry.Name(), "schema.json")}
		if _, err := os.Stat(set.Schema); err != nil {
			continue
		}
		path := filepath.Join(dir, set.Name, "instances.jsonl")
		lines, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for line := range bytes.Lines(withoutMark(lines)) {
			if line = bytes.TrimSpace(line); len(line) > 0 {
				set.Documents = append(set.Documents, line)
			}
		}
		if set.Documents == nil {
			return nil, fmt.Errorf("%s holds no document", path)
		}
		if bytes.IndexByte(lines, 0) >= 0 {
			return nil, fmt.Errorf("%s holds a NUL byte; if it is UTF-16, save it as UTF-8", path)
		}
		sets = append(sets, set)
	}
	if sets == nil {
		return nil, fmt.Errorf("%s has no folder with schema.json and instances.jsonl", dir)
	}
	return sets, nil
}

// withoutMark drops a byte-order mark, which JSON.parse refuses.
func withoutMark(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\ufeff")) }

// minDocuments keeps a single document from standing for a schema.
const minDocuments = 3

// HeldOut draws count sets from SchemaStore's schemas/NAME.json and valid/NAME/*,
// among the schemas that refer to no other file and have enough documents. It
// passes over the names of the tuned sets.
func HeldOut(dir string, count int, seed uint64, tuned []Set) ([]Set, error) {
	entries, err := os.ReadDir(filepath.Join(dir, "valid"))
	if err != nil {
		return nil, err
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	var sets []Set
	for _, entry := range entries {
		if len(sets) == count {
			break
		}
		if slices.ContainsFunc(tuned, func(set Set) bool { return set.Name == entry.Name() }) {
			continue
		}
		set := Set{Name: entry.Name(), Schema: filepath.Join(dir, "schemas", entry.Name()+".json")}
		if set.Documents, err = readFiles(filepath.Join(dir, "valid", set.Name)); err != nil {
			return nil, err
		}
		schema, err := ReadSchema(set.Schema)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if err == nil && len(set.Documents) >= minDocuments && schema.SelfContained() {
			sets = append(sets, set)
		}
	}
	slices.SortFunc(sets, func(a, b Set) int { return strings.Compare(a.Name, b.Name) })
	return sets, nil
}

func readFiles(dir string) (contents [][]byte, _ error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		contents = append(contents, withoutMark(content))
	}
	return contents, nil
}

// Pack joins documents for a worker's input file, with a byte that JSON never holds.
func Pack(documents [][]byte) []byte { return bytes.Join(documents, []byte{0}) }

// ReadPacked reads a file that holds the result of [Pack].
func ReadPacked(path string) ([][]byte, error) {
	packed, err := os.ReadFile(path)
	return bytes.Split(packed, []byte{0}), err
}
