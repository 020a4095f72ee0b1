package worker

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
	"github.com/amfkit/amfkit/gen/testkit"
)

// Validate times a validator. Its answer has a digit for each probe, 1 if it is valid.
func Validate(validate func([]byte) error) Setup {
	return func(in Input) (*measure.Job, error) {
		job := measure.Over(in.Documents, validate)
		for _, probe := range in.Probes {
			digit := "0"
			if validate(probe) == nil {
				digit = "1"
			}
			job.Answer += digit
		}
		return job, nil
	}
}

// codec is a pointer to a type that amfgen wrote.
type codec[T any] interface {
	*T
	json.Marshaler
	json.Unmarshaler
}

// Decode times the validating decoder of a type that amfgen wrote.
func Decode[T any, P codec[T]](in Input) (*measure.Job, error) {
	_, _, err := roundTrip[T, P](in.Documents)
	return measure.Over(in.Documents, func(document []byte) error { return P(new(T)).UnmarshalJSON(document) }), err
}

// Encode times the encoder of a type that amfgen wrote.
func Encode[T any, P codec[T]](in Input) (*measure.Job, error) {
	values, size, err := roundTrip[T, P](in.Documents)
	return &measure.Job{Inputs: len(values), Bytes: size, Do: func(i int) error {
		_, err := P(&values[i]).MarshalJSON()
		return err
	}}, err
}

// roundTrip decodes the documents, and checks that each encodes to an equal one.
func roundTrip[T any, P codec[T]](documents [][]byte) (values []T, encodedSize int, _ error) {
	values = make([]T, len(documents))
	for i, document := range documents {
		if err := P(&values[i]).UnmarshalJSON(document); err != nil {
			return nil, 0, fmt.Errorf("document %d: %w", i+1, err)
		}
		encoded, err := P(&values[i]).MarshalJSON()
		if err != nil {
			return nil, 0, fmt.Errorf("document %d: %w", i+1, err)
		}
		if diff := testkit.DiffJSON(document, encoded); diff != "" {
			return nil, 0, fmt.Errorf("document %d changed: %s", i+1, diff)
		}
		encodedSize += len(encoded)
	}
	return values, encodedSize, nil
}

// DecodeGenerated times the output of another generator, by its shortest way from
// bytes to a validated value.
func DecodeGenerated[T any](in Input) (*measure.Job, error) {
	return measure.Over(in.Documents, func(document []byte) (err error) {
		var value any = new(T)
		if own, ok := value.(json.Unmarshaler); ok {
			err = own.UnmarshalJSON(document)
		} else {
			err = json.Unmarshal(document, value)
		}
		if own, ok := value.(interface{ Validate() error }); ok && err == nil {
			err = own.Validate()
		}
		return err
	}), nil
}

// DecodePlain times a library that fills a plain type. It must give the values that encoding/json does.
func DecodePlain[T any](unmarshal func([]byte, any) error) Setup {
	return func(in Input) (*measure.Job, error) {
		for i, document := range in.Documents {
			_, want, err := recode[T](document, json.Unmarshal)
			if err != nil {
				return nil, fmt.Errorf("document %d does not fit the plain type: %w", i+1, err)
			}
			_, got, err := recode[T](document, unmarshal)
			if err != nil {
				return nil, fmt.Errorf("document %d: %w", i+1, err)
			}
			if diff := testkit.DiffJSON(want, got); diff != "" {
				return nil, fmt.Errorf("document %d is read otherwise than by encoding/json: %s", i+1, diff)
			}
		}
		return measure.Over(in.Documents, func(document []byte) error { return unmarshal(document, new(T)) }), nil
	}
}

// EncodePlain times encoding/json on a plain type.
func EncodePlain[T any](in Input) (*measure.Job, error) {
	values := make([]*T, len(in.Documents))
	job := &measure.Job{Inputs: len(values), Do: func(i int) error {
		_, err := json.Marshal(values[i])
		return err
	}}
	for i, document := range in.Documents {
		value, encoded, err := recode[T](document, json.Unmarshal)
		if err != nil {
			return nil, fmt.Errorf("document %d does not fit the plain type: %w", i+1, err)
		}
		values[i] = value
		job.Bytes += len(encoded)
	}
	return job, nil
}

// recode decodes a copy of document, which the value may therefore refer to, and encodes the value.
func recode[T any](document []byte, unmarshal func([]byte, any) error) (*T, []byte, error) {
	value := new(T)
	if err := unmarshal(bytes.Clone(document), value); err != nil {
		return nil, nil, err
	}
	encoded, err := json.Marshal(value)
	return value, encoded, err
}
