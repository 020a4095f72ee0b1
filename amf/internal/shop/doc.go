// Package shop holds two kinds of task, for the receiver's examples and tests.
package shop

//go:generate go run ../../../cmd/amfgen -o shop_gen.go -package shop order.json refund.json
