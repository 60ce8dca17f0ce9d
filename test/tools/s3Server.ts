import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { AwsClient } from "aws4fetch";
import pRetry from "p-retry";
import { serve } from "../support/bucketServer";
import { scratchFolder } from "./paths";
import { minioProgram } from "./programs";

export interface S3Server {
  url: string;
  /** With `isPublic`, anyone may list and read it. */
  makeBucket(name: string, isPublic: boolean): Promise<void>;
  /** `path` starts with the bucket's name. */
  put(path: string, body: string | Buffer, headers?: Record<string, string>): Promise<void>;
  /** The owner's keys, which Prowlens must never use. */
  keys: { accessKeyId: string; secretAccessKey: string };
  stop(): Promise<void>;
}

/** Starts a real MinIO on loopback, with an empty folder. It checks for no update and serves no console. */
export async function startS3Server(): Promise<S3Server> {
  const program = minioProgram();
  // MinIO does not say which port it took, so it is given one that was free a moment ago.
  const probe = await serve(() => undefined);
  await probe.close();
  const { url } = probe;
  const home = scratchFolder("s3");
  const keys = { accessKeyId: "tester", secretAccessKey: randomUUID() };
  const env = {
    ...{ HOME: home, MINIO_UPDATE: "off", MINIO_BROWSER: "off", MINIO_CI_CD: "on" },
    ...{ MINIO_ROOT_USER: keys.accessKeyId, MINIO_ROOT_PASSWORD: keys.secretAccessKey },
  };
  const args = ["server", "--quiet", "--address", new URL(url).host, join(home, "data")];
  const server = spawn(program, args, { env, stdio: "ignore" });
  const exited = once(server, "exit");
  const kill = (): void => void server.kill("SIGKILL");
  process.prependOnceListener("exit", kill);

  const client = new AwsClient({ ...keys, service: "s3", region: "us-east-1", retries: 0 });
  const send = async (method: string, path: string, body?: string | Buffer, headers?: Record<string, string>) => {
    const reply = await client.fetch(`${url}/${path}`, { method, body: body as BodyInit | undefined, headers });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`MinIO answered ${method} ${path} with ${reply.status}: ${text}`);
  };
  await pRetry(
    () => send("GET", "").catch((cause: unknown) => Promise.reject(new Error("MinIO did not start.", { cause }))),
    {
      ...{ retries: 600, factor: 1, minTimeout: 100 },
      shouldRetry: () => server.exitCode === null,
    },
  );
  return {
    url,
    keys,
    async makeBucket(name, isPublic) {
      await send("PUT", name);
      const Resource = [`arn:aws:s3:::${name}`, `arn:aws:s3:::${name}/*`];
      const Statement = [{ Effect: "Allow", Principal: "*", Action: ["s3:ListBucket", "s3:GetObject"], Resource }];
      if (isPublic) await send("PUT", `${name}?policy`, JSON.stringify({ Version: "2012-10-17", Statement }));
    },
    put: (path, body, headers) => send("PUT", path.split("/").map(encodeURIComponent).join("/"), body, headers),
    async stop() {
      process.off("exit", kill);
      kill();
      await exited;
    },
  };
}
