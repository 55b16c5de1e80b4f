// The little of htmx that our scripts use.
declare const htmx: { process(element: Element): void };

interface HTMLElementEventMap {
  "htmx:afterRequest": CustomEvent<{ xhr: XMLHttpRequest }>;
}
