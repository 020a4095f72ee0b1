package adapter

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// Serve is the main loop of an adapter in Go. It answers each request on in,
// until that ends.
func Serve(in io.Reader, out io.Writer, answer func(Request) Response) error {
	lines := bufio.NewReader(in)
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) && len(line) == 0 {
			return nil
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		var request Request
		if err := request.UnmarshalJSON(line); err != nil {
			return fmt.Errorf("reading a request: %w", err)
		}
		if line, err = answer(request).MarshalJSON(); err != nil {
			return fmt.Errorf("writing a response: %w", err)
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
}
