package facts

import (
	"fmt"
	"maps"
	"slices"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Branch is what is known of one alternative of a union.
type Branch struct {
	Kinds  jsonrt.Kind
	Object Object
}

// KindCase lists the branches, by index, that a value of some kinds could pass.
type KindCase struct {
	Kinds    jsonrt.Kind
	Branches []int
	// Tag narrows the branches further. It is set only for objects.
	Tag *TagSwitch
}

// TagSwitch chooses among branches by the value of one member.
type TagSwitch struct {
	Name  string
	Cases []TagCase
	// Allowed is the values of all cases, as JSON.
	Allowed []string
	// Others are the branches that could pass when no case applies.
	Others []int
}

// TagCase lists the branches that could pass when the tag is one of Values.
type TagCase struct {
	Values   []string
	Branches []int
}

// Dispatch splits a union by kind and by tag. Kinds that no branch takes have no case.
func Dispatch(branches []Branch) (cases []KindCase) {
	for kind := jsonrt.KindObject; kind <= jsonrt.KindNull; kind <<= 1 {
		next := KindCase{Kinds: kind}
		for i, branch := range branches {
			if branch.Kinds&kind != 0 {
				next.Branches = append(next.Branches, i)
			}
		}
		if kind == jsonrt.KindObject {
			next.Tag = bestTag(branches, next.Branches)
		}
		same := slices.IndexFunc(cases, func(c KindCase) bool { return c.Tag == nil && slices.Equal(c.Branches, next.Branches) })
		if same >= 0 {
			cases[same].Kinds |= kind
		} else if next.Branches != nil {
			cases = append(cases, next)
		}
	}
	return cases
}

// bestTag returns the switch that leaves the fewest branches to try, if any helps.
func bestTag(branches []Branch, candidates []int) (best *TagSwitch) {
	// Untagged branches are repeated in every case, which must not swell the code.
	const maxListed = 2000
	uses := map[string]int{}
	for _, i := range candidates {
		for name := range branches[i].Object.Tags {
			uses[name]++
		}
	}
	fewest := float64(len(candidates))
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		if uses[name] < 2 || uses[name]*(len(candidates)-uses[name]) > maxListed {
			continue
		}
		tag, listed := switchOn(name, branches, candidates), 0
		for _, c := range tag.Cases {
			listed += len(c.Branches)
		}
		if mean := float64(listed) / float64(len(tag.Cases)); mean < fewest {
			best, fewest = tag, mean
		}
	}
	return best
}

func switchOn(name string, branches []Branch, candidates []int) *TagSwitch {
	tag := &TagSwitch{Name: name}
	var untagged []int
	var values []string
	byValue := map[string][]int{}
	for _, i := range candidates {
		object := branches[i].Object
		own, tagged := object.Tags[name]
		if !tagged {
			untagged = append(untagged, i)
		}
		if !tagged || !object.Required[name] {
			tag.Others = append(tag.Others, i)
		}
		for _, value := range own {
			listed := byValue[value.Tag]
			if listed == nil {
				values, tag.Allowed = append(values, value.Tag), append(tag.Allowed, value.JSON)
			}
			if listed == nil || listed[len(listed)-1] != i { // 1 and "1" are one tag
				byValue[value.Tag] = append(listed, i)
			}
		}
	}
	caseOf := map[string]int{}
	for _, value := range values {
		key := fmt.Sprint(byValue[value])
		if _, ok := caseOf[key]; !ok {
			caseOf[key] = len(tag.Cases)
			tag.Cases = append(tag.Cases, TagCase{Branches: slices.Sorted(slices.Values(slices.Concat(byValue[value], untagged)))})
		}
		c := &tag.Cases[caseOf[key]]
		c.Values = append(c.Values, value)
	}
	return tag
}
