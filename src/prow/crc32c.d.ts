// The package types only its zlib polynomial. Castagnoli's has the same functions.
declare module "crc-32/crc32c" {
  export * from "crc-32";
}
