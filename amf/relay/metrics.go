package relay

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/amfkit/amfkit/amf/relay/internal/store"
)

// metrics names no agent, since anyone who reaches the relay may read it.
type metrics struct {
	handler http.Handler

	accepted, repeats, delivered  prometheus.Counter
	agents, waiting, keyringStale prometheus.Gauge
	refused, requests             *prometheus.CounterVec
	duration                      *prometheus.HistogramVec
}

func newMetrics(s *store.Store) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(prometheus.WrapRegistererWithPrefix("amf_relay_", registry))
	counter := func(name, help string) prometheus.CounterOpts { return prometheus.CounterOpts{Name: name, Help: help} }
	gauge := func(name, help string) prometheus.GaugeOpts { return prometheus.GaugeOpts{Name: name, Help: help} }

	with.NewCounterFunc(counter("expired_total", "Messages that passed the retention unacknowledged."), func() float64 { return float64(s.Stats().Expired) })
	with.NewCounterFunc(counter("set_aside_total", "Messages that were set aside."), func() float64 { return float64(s.Stats().SetAside) })
	with.NewGaugeFunc(gauge("set_aside_messages", "Messages that are set aside now."), func() float64 { return float64(s.Stats().HeldAside) })
	with.NewGaugeFunc(gauge("mail_bytes", "Storage that mail takes."), func() float64 { return float64(s.Stats().Mail.Used) })
	with.NewGaugeFunc(gauge("mail_free_bytes", "Storage that is left for mail."), func() float64 { return float64(s.Stats().Mail.Free) })
	with.NewGaugeFunc(gauge("blob_bytes", "Storage that blobs take."), func() float64 { return float64(s.Stats().Blobs.Used) })
	with.NewGaugeFunc(gauge("blob_free_bytes", "Storage that is left for blobs."), func() float64 { return float64(s.Stats().Blobs.Free) })
	return &metrics{
		handler:      promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		accepted:     with.NewCounter(counter("accepted_total", "Envelopes that were stored.")),
		repeats:      with.NewCounter(counter("repeats_total", "Envelopes that had been stored before.")),
		delivered:    with.NewCounter(counter("delivered_total", "Deliveries to agents, repeated ones included.")),
		agents:       with.NewGauge(gauge("agents", "Agents in the keyring.")),
		waiting:      with.NewGauge(gauge("waiting_polls", "Inbox requests that are waiting.")),
		keyringStale: with.NewGauge(gauge("keyring_stale", "1 while the keyring file cannot be loaded.")),
		refused:      with.NewCounterVec(counter("refused_total", "Envelopes that were refused."), []string{"reason"}),
		requests:     with.NewCounterVec(counter("requests_total", "Requests that were answered."), []string{"path", "status"}),
		duration: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "request_seconds", Help: "Time to answer a request.", Buckets: prometheus.ExponentialBuckets(0.0005, 3, 12),
		}, []string{"path"}),
	}
}

func (m *metrics) serve(x *exchange) error {
	_ = x.control.SetWriteDeadline(time.Now().Add(x.out.limit))
	x.status = http.StatusOK
	m.handler.ServeHTTP(x.w, x.Request)
	return nil
}
