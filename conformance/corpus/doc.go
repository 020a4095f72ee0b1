// Package corpus holds the generator's acceptance tests. They generate code for
// the schemas of public corpora and for random ones, compile it in a scratch
// module, and put documents through it. The corpora are read from
// ../shared/corpora beside the checkout; -short skips everything.
//
// For each document, ValidateT, UnmarshalJSON and gen.Compile must all give the
// wanted verdict. A valid one must also survive decoding and encoding, and pass
// Validate.
//
// To look into a failure, narrow the run and keep the generated code:
//
//	go test ./conformance/corpus -run Suite/draft7 -schema '^ref/' -keep /tmp/corpus
//
// The flags are:
//
//	-schema REGEXP  only the schemas whose names match
//	-keep DIR       keep the scratch modules in DIR; later runs then compile only what changed
//	-seed N         the seed of mutations and random schemas
//	-mutations N    mutants of each document
//	-random N       random schemas of each draft
package corpus
