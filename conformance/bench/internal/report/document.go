package report

import (
	"fmt"
	"strings"
)

// Fill replaces what stands between <!-- begin NAME --> and <!-- end NAME -->.
func Fill(document, name, content string) (string, error) {
	begin, end := "<!-- begin "+name+" -->", "<!-- end "+name+" -->"
	before, rest, _ := strings.Cut(document, begin)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return "", fmt.Errorf("there is no %s followed by %s", begin, end)
	}
	return before + begin + "\n\n" + content + "\n" + end + after, nil
}
