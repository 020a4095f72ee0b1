package jsonrt

// AllowDepth raises the limit on nesting from [MaxDepth], if depth is above
// that. Call it before writing anything.
func (e *Encoder) AllowDepth(depth int) { e.depth = min(MaxDepth-depth, 0) }
