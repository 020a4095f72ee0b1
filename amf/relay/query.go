package relay

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
)

// query refuses the parameters that URL.Query would drop.
func (x *exchange) query() (url.Values, error) {
	query, err := url.ParseQuery(x.URL.RawQuery)
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "query", err.Error())
	}
	return query, nil
}

// number reads a query parameter, and lowers one that is above most.
func (x *exchange) number(name string, fallback, least, most float64) (float64, error) {
	query, err := x.query()
	if err != nil {
		return 0, err
	}
	text := query.Get(name)
	if text == "" {
		return fallback, nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(value >= least) {
		return 0, refuse(http.StatusBadRequest, "query", fmt.Sprintf("%s must be a number, %v or more", name, least))
	}
	return min(value, most), nil
}
