export interface XmlElement {
  name: string;
  text: string;
  children: XmlElement[];
}

/** The root of a small document, or undefined for text that is not XML. */
export async function parseXml(text: string): Promise<XmlElement | undefined> {
  const { SaxesParser } = await import("saxes");
  const document: XmlElement = { name: "", text: "", children: [] };
  const open = [document];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name }) => {
    const element = { name, text: "", children: [] };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on("text", (part) => void ((open.at(-1) ?? document).text += part));
  parser.on("closetag", () => void open.pop());
  try {
    parser.write(text).close();
    return document.children[0];
  } catch {
    return undefined;
  }
}

export function childrenOf(element: XmlElement, name: string): XmlElement[] {
  return element.children.filter((child) => child.name === name);
}

export function textOf(element: XmlElement | undefined, name: string): string | null {
  return element?.children.find((child) => child.name === name)?.text || null;
}
