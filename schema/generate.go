package schema

// The directive is here, and not in ../generated, so that it still runs when that folder is deleted.
//go:generate go run ../cmd/amfgen -o ../generated/amf.go -package generated -codecs .
