/** What this site uses of htmx, which django-htmx loads. */
declare const htmx: {
  defineExtension(
    name: string,
    extension: {
      isInlineSwap(style: string): boolean;
      handleSwap(style: string, target: Node, fragment: Node): boolean | Node[];
    },
  ): void;
  process(element: Element): void;
  swap(target: Element, content: string, style: object, options: object): void;
  trigger(element: Element, name: string): void;
};

interface Navigator {
  /** Only in Safari. */
  audioSession?: { type: string };
}
