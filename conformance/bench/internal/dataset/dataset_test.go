package dataset

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	dir, tree := t.TempDir(), fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestFolderReadsFilesAsTheyAreSaved(t *testing.T) {
	dir := folderWith(t, map[string]string{"README.md": "", "a/schema.json": "{}", "a/instances.jsonl": "\ufeff1\r\n\r\n[2]"})
	got, err := Folder(dir)
	if err != nil {
		t.Fatal(err)
	}
	want := []Set{{"a", filepath.Join(dir, "a", "schema.json"), [][]byte{[]byte("1"), []byte("[2]")}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFolderNamesWhatIsWrong(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"has no folder":     {"schema.json": "{}"},
		"holds no document": {"a/schema.json": "{}", "a/instances.jsonl": "\n"},
		"UTF-16":            {"a/schema.json": "{}", "a/instances.jsonl": "\xff\xfe1\x00"},
	} {
		if _, err := Folder(folderWith(t, files)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestHeldOutPassesOverUnfitSchemas(t *testing.T) {
	files := map[string]string{"schemas/few.json": "{}", "valid/few/1": "1"}
	for name, schema := range map[string]string{
		"fit": `{"items":{"$ref":"#"}}`, "tuned": "{}", "remote": `{"anyOf":[{"$ref":"other.json"}]}`,
	} {
		files["schemas/"+name+".json"] = schema
		for _, document := range []string{"1", "2", "3"} {
			files["valid/"+name+"/"+document] = document
		}
	}
	sets, err := HeldOut(folderWith(t, files), 4, 1, []Set{{Name: "tuned"}})
	if err != nil || len(sets) != 1 || sets[0].Name != "fit" {
		t.Errorf("got %+v, %v", sets, err)
	}
}

func TestEasedDropsOnlyAnnotations(t *testing.T) {
	dir := folderWith(t, map[string]string{
		"s": `{"default":1,"enum":[{"format":1.0}],"properties":{"format":{"items":[{"format":"uri"}]}}}`,
	})
	schema, err := ReadSchema(filepath.Join(dir, "s"))
	if err != nil {
		t.Fatal(err)
	}
	got, err := schema.Eased()
	if want := `{"enum":[{"format":1.0}],"properties":{"format":{"items":[{}]}}}`; string(got) != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestProbesSpoilEachMember(t *testing.T) {
	probes, err := Set{Documents: [][]byte{[]byte(`[]`), []byte(`{"b":2,"a":1}`)}}.Probes()
	want := `null -7.5 "?" [[]] {"?":{}} {"a":null,"b":2} {"a":1,"b":-7.5}`
	if got := strings.ReplaceAll(string(Pack(probes)), "\x00", " "); got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}
