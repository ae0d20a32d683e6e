// A visitor's code can make its worker say anything. So a message counts only if it has the shape declared in Python.

/**
 * @typedef {"null" | "boolean" | "number" | "string" | {values: unknown[]} | {any: Shape[]} | {list: Shape}
 *   | {dict: Shape} | {fields: {[name: string]: Shape}}} Shape
 */

/** @type {(value: unknown, shape: Shape) => boolean} */
export function fits(value, shape) {
  if (typeof shape === "string") return (value === null ? "null" : typeof value) === shape;
  if ("values" in shape) return shape.values.includes(value);
  if ("any" in shape) return shape.any.some((each) => fits(value, each));
  if ("list" in shape) return Array.isArray(value) && value.every((item) => fits(item, shape.list));
  if (!(value instanceof Object)) return false;
  if ("dict" in shape) return Object.values(value).every((item) => fits(item, shape.dict));
  return Object.entries(shape.fields).every(([name, field]) => fits(Reflect.get(value, name), field));
}
