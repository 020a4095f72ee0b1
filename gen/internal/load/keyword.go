package load

// shape is the kind of value that a keyword takes.
type shape uint8

const (
	// anyShape is for keywords that take anything, and for annotations, whose
	// type can change no verdict.
	anyShape shape = iota
	oneSchema
	schemaList
	schemaMap
	schemaOrList
	schemaOrNamesMap
	nameList
	namesMap
	typeNames
	valueList
	count
	number
	positiveNumber
	exclusiveBound
	text
	boolean
)

type keyword struct {
	since, until draft
	vocabulary   vocabulary
	shape        shape
}

var keywords = map[string]keyword{
	"$schema":          {draft4, latest, core, anyShape},
	"$vocabulary":      {draft2019, latest, core, anyShape},
	"id":               {draft4, draft4, core, text},
	"$id":              {draft6, latest, core, text},
	"$anchor":          {draft2019, latest, core, text},
	"$dynamicAnchor":   {draft2020, latest, core, text},
	"$recursiveAnchor": {draft2019, draft2019, core, boolean},
	// Both are in common use under every draft.
	"definitions": {draft4, latest, core, schemaMap},
	"$defs":       {draft4, latest, core, schemaMap},

	"$ref":          {draft4, latest, references, text},
	"$dynamicRef":   {draft2020, latest, references, text},
	"$recursiveRef": {draft2019, draft2019, references, text},

	"allOf":                {draft4, latest, applicator, schemaList},
	"anyOf":                {draft4, latest, applicator, schemaList},
	"oneOf":                {draft4, latest, applicator, schemaList},
	"not":                  {draft4, latest, applicator, oneSchema},
	"if":                   {draft7, latest, applicator, oneSchema},
	"then":                 {draft7, latest, applicator, oneSchema},
	"else":                 {draft7, latest, applicator, oneSchema},
	"prefixItems":          {draft2020, latest, applicator, schemaList},
	"items":                {draft4, latest, applicator, schemaOrList},
	"additionalItems":      {draft4, draft2019, applicator, oneSchema},
	"contains":             {draft6, latest, applicator, oneSchema},
	"properties":           {draft4, latest, applicator, schemaMap},
	"patternProperties":    {draft4, latest, applicator, schemaMap},
	"additionalProperties": {draft4, latest, applicator, oneSchema},
	"propertyNames":        {draft6, latest, applicator, oneSchema},
	"dependentSchemas":     {draft2019, latest, applicator, schemaMap},
	// Split in two by 2019-09, whose metaschema still reserves it for compatibility.
	"dependencies": {draft4, latest, applicator, schemaOrNamesMap},

	"unevaluatedItems":      {draft2019, latest, unevaluated, oneSchema},
	"unevaluatedProperties": {draft2019, latest, unevaluated, oneSchema},

	"type":              {draft4, latest, validation, typeNames},
	"enum":              {draft4, latest, validation, valueList},
	"const":             {draft6, latest, validation, anyShape},
	"minimum":           {draft4, latest, validation, number},
	"maximum":           {draft4, latest, validation, number},
	"exclusiveMinimum":  {draft4, latest, validation, exclusiveBound},
	"exclusiveMaximum":  {draft4, latest, validation, exclusiveBound},
	"multipleOf":        {draft4, latest, validation, positiveNumber},
	"minLength":         {draft4, latest, validation, count},
	"maxLength":         {draft4, latest, validation, count},
	"pattern":           {draft4, latest, validation, text},
	"minItems":          {draft4, latest, validation, count},
	"maxItems":          {draft4, latest, validation, count},
	"uniqueItems":       {draft4, latest, validation, boolean},
	"minContains":       {draft2019, latest, validation, count},
	"maxContains":       {draft2019, latest, validation, count},
	"minProperties":     {draft4, latest, validation, count},
	"maxProperties":     {draft4, latest, validation, count},
	"required":          {draft4, latest, validation, nameList},
	"dependentRequired": {draft2019, latest, validation, namesMap},

	"format": {draft4, latest, formats, text},

	"$comment":         {draft4, latest, annotations, anyShape},
	"title":            {draft4, latest, annotations, anyShape},
	"description":      {draft4, latest, annotations, anyShape},
	"default":          {draft4, latest, annotations, anyShape},
	"deprecated":       {draft4, latest, annotations, anyShape},
	"examples":         {draft4, latest, annotations, anyShape},
	"readOnly":         {draft4, latest, annotations, anyShape},
	"writeOnly":        {draft4, latest, annotations, anyShape},
	"contentEncoding":  {draft4, latest, annotations, anyShape},
	"contentMediaType": {draft4, latest, annotations, anyShape},
	"contentSchema":    {draft2019, latest, annotations, oneSchema},
}

func (k keyword) existsIn(d draft) bool { return k.since <= d && d <= k.until }

// isRule tells whether the keyword can change a verdict by itself.
func (k keyword) isRule() bool { return k.vocabulary&^(core|annotations) != 0 }

// subschemas gives the values that stand where the keyword takes a schema.
func (k keyword) subschemas(v *value) []*value {
	switch {
	case k.shape == schemaList, k.shape == schemaOrList && v.kind == arrayKind:
		return v.items()
	case k.shape == schemaMap, k.shape == schemaOrNamesMap:
		return v.members()
	case k.shape == oneSchema, k.shape == schemaOrList:
		return []*value{v}
	}
	return nil
}

func holdsDefinitions(key string) bool { return key == "$defs" || key == "definitions" }

// keyword gives a member of the schema v if it is in force, else nil.
func (v *value) keyword(name string) *value {
	member := v.member(name)
	if member == nil {
		return nil
	}
	k, d := keywords[name], v.resource.dialect
	if !k.existsIn(d.draft) || k.vocabulary&d.vocabularies == 0 {
		return nil
	}
	if name != "$ref" && k.isRule() && d.hidesSiblings(v) {
		return nil
	}
	return member
}

func (v *value) hasRules() bool {
	for _, member := range v.members() {
		if keywords[member.key].isRule() && v.keyword(member.key) != nil {
			return true
		}
	}
	return false
}
