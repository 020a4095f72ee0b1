package checks

// maxRepeatedWork is the most that a function which several places use may cost
// before its answers are remembered. It keeps a chain of schemas that each use
// the next one twice from taking exponential time.
const maxRepeatedWork = 256

func (f *Func) finish(steps []Step) {
	f.Steps, f.building, f.work = steps, false, 1
	for _, step := range steps {
		f.work += step.cost()
	}
}

func (f *Func) use() *Func {
	if f != nil {
		f.Uses++
		f.Once = f.Once || f.Uses > 1 && f.work > maxRepeatedWork
	}
	return f
}

func (f *Func) cost() int {
	if f == nil || f.Once {
		return 1
	}
	return f.work
}

func (c Call) cost() int { return c.Func.cost() }

func (k Keyword) cost() (sum int) {
	for _, arg := range k.Args {
		switch arg := arg.(type) {
		case *Func:
			sum += arg.cost()
		case []*Func:
			for _, f := range arg {
				sum += f.cost()
			}
		}
	}
	return sum
}

func (m Members) cost() int {
	most := max(m.Rest.cost(), m.Names.cost())
	for _, named := range m.Named {
		most = max(most, named.Check.cost())
	}
	for _, pattern := range m.Patterns {
		most += pattern.Check.cost()
	}
	return most
}

func (items Items) cost() int {
	most := items.Rest.cost()
	for _, f := range items.Prefix {
		most = max(most, f.cost())
	}
	return most
}

func (s KindSwitch) cost() int {
	most := s.Default.cost()
	for _, c := range s.Cases {
		most = max(most, c.Step.cost())
	}
	return most
}

func (s TagSwitch) cost() int {
	most := s.Default.cost()
	for _, c := range s.Cases {
		most = max(most, c.Step.cost())
	}
	return most
}
