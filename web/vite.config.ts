import {defineConfig} from 'vite';
import {VitePWA} from 'vite-plugin-pwa';

export default defineConfig({
  // The files work from any folder of any host.
  base: './',
  build: {target: 'es2022', chunkSizeWarningLimit: 600, license: {fileName: 'licenses.txt'}},
  // Emscripten's loader imports that only in Node.js.
  worker: {format: 'es', rolldownOptions: {external: ['module']}},
  preview: {host: '127.0.0.1', port: 4173, strictPort: true},
  plugins: [
    VitePWA({
      injectRegister: false,
      manifest: {
        name: 'pokeround',
        short_name: 'pokeround',
        theme_color: '#2456d6',
        icons: [{src: 'icon.svg', sizes: 'any', type: 'image/svg+xml'}],
      },
      workbox: {
        globPatterns: ['**/*.{html,js,css,svg,wasm,txt}'],
        maximumFileSizeToCacheInBytes: 32 << 20,
        clientsClaim: true,
      },
    }),
  ],
});
