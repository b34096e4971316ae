/** What a scan recognises by name: backing services, by their images and clients, and frameworks. */
import type { PartKind } from "../model.ts";

export interface Backing {
  readonly name: string;
  readonly kind: PartKind;
  /** How something that uses it is said to. */
  readonly label: string;
  /** Matches an image's name, without its registry or tag. */
  readonly image?: RegExp;
  /** Packages that talk to it. One that ends in `*` is a prefix. */
  readonly clients: ReadonlyArray<string>;
}

function backing(kind: PartKind, label: string) {
  return (name: string, clients: string, image?: RegExp): Backing => ({
    name,
    kind,
    label,
    clients: clients.split(" ").filter(Boolean),
    ...(image && { image }),
  });
}

const database = backing("datastore", "stores data in");
const cache = backing("datastore", "caches in");
const index = backing("datastore", "searches");
const files = backing("datastore", "keeps files in");
const queue = backing("queue", "exchanges messages through");
const tool = backing("infrastructure", "uses");
const proxy = backing("infrastructure", "goes through");
const external = (label: string) => backing("external", label);

// biome-ignore format: a table
const BACKINGS: ReadonlyArray<Backing> = [
  database("PostgreSQL", "pg postgres psycopg psycopg2 psycopg2-binary asyncpg tokio-postgres github.com/lib/pq github.com/jackc/pgx*", /^(?:postgres|postgresql|postgis|pgvector|timescaledb(?:-ha)?)$/),
  database("MySQL", "mysql mysql2 pymysql mysqlclient github.com/go-sql-driver/mysql", /^(?:mysql|mysql-server|mariadb|percona)$/),
  database("SQLite", "node:sqlite bun:sqlite sqlite3 better-sqlite3 rusqlite aiosqlite modernc.org/sqlite github.com/mattn/go-sqlite3"),
  database("MongoDB", "mongodb mongoose pymongo go.mongodb.org/mongo-driver*", /^mongo(?:db)?(?:-community-server)?$/),
  database("SQL Server", "mssql pymssql", /mssql\/server$|^azure-sql-edge$/),
  database("ClickHouse", "@clickhouse/client clickhouse-connect", /^clickhouse(?:-server)?$/),
  database("Cassandra", "cassandra-driver", /^(?:cassandra|scylla)$/),
  database("CockroachDB", "", /^cockroach$/),
  database("CouchDB", "", /^couchdb$/),
  database("DynamoDB", "@aws-sdk/client-dynamodb", /^dynamodb-local$/),
  database("InfluxDB", "influxdb-client", /^influxdb$/),
  database("Neo4j", "neo4j neo4j-driver", /^neo4j$/),
  database("etcd", "", /^etcd$/),
  cache("Redis", "redis ioredis bullmq github.com/redis/go-redis* github.com/go-redis/redis*", /^(?:redis(?:-stack(?:-server)?)?|valkey|keydb|dragonfly)$/),
  cache("Memcached", "memcached pymemcache", /^memcached$/),
  index("Elasticsearch", "@elastic/elasticsearch elasticsearch", /^elasticsearch$/),
  index("OpenSearch", "@opensearch-project/opensearch opensearch-py", /^opensearch$/),
  index("Meilisearch", "meilisearch meilisearch-sdk", /^meilisearch$/),
  index("Typesense", "typesense", /^typesense$/),
  index("Qdrant", "qdrant-client @qdrant/js-client-rest", /^qdrant$/),
  index("Solr", "", /^solr$/),
  files("MinIO", "minio", /^minio$/),
  queue("RabbitMQ", "amqplib pika aio-pika lapin github.com/rabbitmq/amqp091-go", /^rabbitmq$/),
  queue("Kafka", "kafkajs kafka-python confluent-kafka aiokafka rdkafka github.com/segmentio/kafka-go", /^(?:(?:cp-)?kafka(?:-native)?|redpanda)$/),
  queue("NATS", "nats nats-py async-nats github.com/nats-io/nats.go", /^nats(?:-streaming)?$/),
  queue("Amazon SQS", "@aws-sdk/client-sqs aws-sdk-sqs", /^elasticmq(?:-native)?$/),
  queue("ActiveMQ", "", /^activemq/),
  queue("Pulsar", "pulsar-client", /^pulsar$/),
  queue("Mosquitto", "", /mosquitto$/),
  proxy("nginx", "", /^nginx(?:-unprivileged|-proxy)?$/),
  proxy("Traefik", "", /^traefik$/),
  proxy("Caddy", "", /^caddy$/),
  proxy("HAProxy", "", /^haproxy$/),
  proxy("Envoy", "", /^envoy$/),
  tool("Prometheus", "", /^prometheus$/),
  tool("Grafana", "", /^grafana$/),
  tool("Jaeger", "", /^jaeger$|jaegertracing\/all-in-one$/),
  tool("Keycloak", "", /^keycloak$/),
  tool("ZooKeeper", "", /zookeeper$/),
  external("takes payments through")("Stripe", "stripe async-stripe @stripe/* github.com/stripe/stripe-go*"),
  external("sends email through")("SendGrid", "sendgrid @sendgrid/*"),
  external("sends email through")("Postmark", "postmark postmarker"),
  external("sends email through")("Resend", "resend"),
  external("sends texts through")("Twilio", "twilio github.com/twilio/twilio-go"),
  external("reports errors to")("Sentry", "sentry sentry-sdk @sentry/* github.com/getsentry/sentry-go"),
  external("keeps files in")("Amazon S3", "@aws-sdk/client-s3 aws-sdk-s3 github.com/aws/aws-sdk-go-v2/service/s3"),
  external("signs users in with")("Auth0", "auth0 auth0-python @auth0/*"),
  external("searches")("Algolia", "algoliasearch"),
  external("calls")("AWS", "aws-sdk boto3"),
  external("calls")("Firebase", "firebase firebase-admin"),
  external("calls")("Supabase", "supabase @supabase/*"),
  external("calls")("Slack", "slack-sdk slack-bolt @slack/*"),
  external("calls")("GitHub API", "octokit @octokit/* pygithub"),
  external("calls")("OpenAI API", "openai"),
  external("calls")("Anthropic API", "anthropic @anthropic-ai/sdk"),
];

export function isProxy(found: Backing | undefined): boolean {
  return found?.label === "goes through";
}

function isListed(listed: ReadonlyArray<string>, name: string): boolean {
  return listed.some((known) => (known.endsWith("*") ? name.startsWith(known.slice(0, -1)) : name === known));
}

function plain(name: string): string {
  return name.toLowerCase().replaceAll("_", "-");
}

export function backingOfClient(packageName: string): Backing | undefined {
  const name = plain(packageName);
  return BACKINGS.find(({ clients }) => isListed(clients, name));
}

/** `docker.io/library/postgres:16.2-alpine` is version 16 of `postgres`. */
export function readImage(image: string): { name: string; version: string; backing: Backing | undefined } {
  const [, path = "", tag = ""] = /^(.*?)(?::([^:/@]*))?(?:@.*)?$/s.exec(image.toLowerCase()) ?? [];
  const name = path.slice(path.lastIndexOf("/") + 1);
  const found = BACKINGS.find((known) => known.image?.test(name) || known.image?.test(path));
  return { name, version: /^v?([2-9]|[1-9]\d)\b/.exec(tag)?.[1] ?? "", backing: found };
}

export interface Framework {
  readonly name: string;
  /** What something that is built on it is, where that follows. A library may well depend on React. */
  readonly kind: "app" | "service" | undefined;
  readonly packages: ReadonlyArray<string>;
}

/** The more telling come first. */
// biome-ignore format: a table
const FRAMEWORKS: ReadonlyArray<Framework> = ([
  ["Electron", "app", "electron"], ["Tauri", "app", "tauri"], ["React Native", "app", "expo react-native"],
  ["Next.js", "app", "next"], ["Nuxt", "app", "nuxt"], ["SvelteKit", "app", "@sveltejs/kit"],
  ["Astro", "app", "astro"], ["Angular", "app", "@angular/cli"], ["NestJS", "service", "@nestjs/core"],
  ["Fastify", "service", "fastify"], ["Express", "service", "express"], ["Hono", "service", "hono"],
  ["Koa", "service", "koa"], ["Django", "service", "django"], ["FastAPI", "service", "fastapi"],
  ["Flask", "service", "flask"], ["Celery", "service", "celery"], ["Axum", "service", "axum"],
  ["Actix", "service", "actix-web"], ["Gin", "service", "github.com/gin-gonic/gin"],
  ["Echo", "service", "github.com/labstack/echo*"], ["chi", "service", "github.com/go-chi/chi*"],
  ["Preact", undefined, "preact"], ["React", undefined, "react"], ["Vue", undefined, "vue"],
  ["Svelte", undefined, "svelte"], ["Solid", undefined, "solid-js"],
] as const).map(([name, kind, packages]) => ({ name, kind, packages: packages.split(" ") }));

export function frameworkOf(packageNames: Iterable<string>): Framework | undefined {
  const names = [...new Set(packageNames)].map(plain);
  return FRAMEWORKS.find(({ packages }) => names.some((name) => isListed(packages, name)));
}

/** Files that say where the package beside them runs. */
export const DEPLOYMENT_FILES: ReadonlyArray<readonly [file: string, place: string]> = [
  ["fly.toml", "Fly.io"],
  ["vercel.json", "Vercel"],
  ["netlify.toml", "Netlify"],
  ["wrangler.toml", "Cloudflare Workers"],
  ["render.yaml", "Render"],
  ["heroku.yml", "Heroku"],
  ["Dockerfile", "Docker"],
];
