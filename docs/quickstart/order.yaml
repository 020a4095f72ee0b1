description: Order asks a shop for some of one item.
type: object
required: [item, count]
properties:
  item: {type: string, minLength: 1}
  count: {type: integer, minimum: 1}
