// A private certificate authority, and a server's certificate under it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** For 127.0.0.1 and every name under example.test. */
export async function makeCertificates(home) {
  const [caFile, caKey, certFile, keyFile] = ['ca.pem', 'ca.key', 'cert.pem', 'cert.key'].map((name) =>
    join(home.root, name),
  );
  const make = (...args) =>
    home.exec('openssl', ['req', '-x509', '-nodes', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', ...args], {
      reject: true,
    });
  await make('-subj', '/CN=Test authority', '-keyout', caKey, '-out', caFile);
  const names = ['-subj', '/CN=server', '-addext', 'subjectAltName=DNS:*.example.test,IP:127.0.0.1'];
  await make(...names, '-CA', caFile, '-CAkey', caKey, '-keyout', keyFile, '-out', certFile);
  return { caFile, certFile, keyFile, cert: readFileSync(certFile), key: readFileSync(keyFile) };
}
