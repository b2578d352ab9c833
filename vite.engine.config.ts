import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  build: {
    lib: { entry: 'src/engine/index.ts', formats: ['es'], fileName: 'engine' },
    target: 'es2023',
    emptyOutDir: false,
    // Library mode keeps white space and comments unless told otherwise.
    rolldownOptions: { output: { minify: true } },
    minify: true,
  },
});
