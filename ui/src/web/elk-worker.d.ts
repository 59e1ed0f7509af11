/** The build copies this file, and gives its address. */
declare module "elkjs/lib/elk-worker.min.js" {
  const address: string;
  export default address;
}
