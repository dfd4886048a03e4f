// What the project's scripts use of a browser that TypeScript's own library lacks.

interface PageTool {
  name: string;
  description: string;
  inputSchema: object;
  annotations?: { readOnlyHint?: boolean; consequentialHint?: boolean };
  execute(input: any): Promise<unknown>;
}

interface Document {
  modelContext?: { registerTool(tool: PageTool): Promise<void> };
}

interface Window {
  echarts?: {
    init(element: HTMLElement, theme: string | null, options: object): { setOption(option: object): void; resize(): void };
  };
}
