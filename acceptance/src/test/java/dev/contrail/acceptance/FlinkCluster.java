package dev.contrail.acceptance;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A JobManager and two TaskManagers of one slot, as separate processes on loopback. */
final class FlinkCluster implements AutoCloseable {
  private static final String CONFIG =
      """
      jobmanager.rpc.address: 127.0.0.1
      jobmanager.rpc.port: %d
      jobmanager.bind-host: 127.0.0.1
      rest.address: 127.0.0.1
      rest.bind-address: 127.0.0.1
      rest.port: %d
      taskmanager.host: 127.0.0.1
      taskmanager.bind-host: 127.0.0.1
      taskmanager.numberOfTaskSlots: 1
      taskmanager.cpu.cores: 1
      taskmanager.memory.task.heap.size: 512m
      taskmanager.memory.task.off-heap.size: 0b
      taskmanager.memory.framework.heap.size: 128m
      taskmanager.memory.framework.off-heap.size: 128m
      taskmanager.memory.managed.size: 128m
      taskmanager.memory.network.min: 128m
      taskmanager.memory.network.max: 128m
      taskmanager.memory.jvm-metaspace.size: 256m
      taskmanager.memory.jvm-overhead.min: 192m
      taskmanager.memory.jvm-overhead.max: 192m
      heartbeat.interval: 1s
      web.refresh-interval: 50ms
      io.tmp.dirs: %3$s
      web.tmpdir: %3$s
      """;

  private final Path folder;
  private final int port = Shell.freePort();
  private final List<Object> java;
  private final Deque<Process> processes = new ArrayDeque<>();
  private int started;

  FlinkCluster(Path folder) throws IOException {
    this.folder = folder;
    Files.writeString(
        folder.resolve("config.yaml"), CONFIG.formatted(Shell.freePort(), port, folder));
    String jars =
        Stream.concat(
                Runners.engineJars("flink").stream().map(Path::toString),
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                    .filter(jar -> jar.contains("flink-runtime-web")))
            .collect(joining(File.pathSeparator));
    java =
        List.of(
            "env",
            "FLINK_CONF_DIR=" + folder,
            Shell.JAVA,
            "-Xmx768m",
            "-XX:TieredStopAtLevel=1",
            Runners.OPENS,
            "-cp",
            jars);
    start("org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint");
  }

  String master() {
    return "127.0.0.1:" + port;
  }

  /** Starts TaskManagers until there are two. */
  void startTaskManagers() throws IOException {
    while (processes.size() < 3) {
      start("org.apache.flink.runtime.taskexecutor.TaskManagerRunner");
    }
  }

  /** Also waits until their slots are free. */
  void fillUp() throws IOException {
    startTaskManagers();
    await()
        .atMost(Duration.ofMinutes(2))
        .ignoreExceptions()
        .until(() -> get("/overview").path("slots-available").asInt() == 2);
  }

  void killATaskManager() {
    Shell.kill(processes.pop());
  }

  /** The command that {@code bin/flink} runs. */
  List<Object> client() {
    return Stream.concat(java.stream(), Stream.of("org.apache.flink.client.cli.CliFrontend"))
        .toList();
  }

  /** The REST path of the job that was submitted last. */
  String lastJob() throws IOException {
    return "/jobs/"
        + StreamSupport.stream(get("/jobs/overview").path("jobs").spliterator(), false)
            .max(comparing(job -> job.path("start-time").asLong()))
            .orElseThrow()
            .path("jid")
            .asText();
  }

  JsonNode get(String path) throws IOException {
    try (InputStream in = URI.create("http://" + master() + path).toURL().openStream()) {
      return new ObjectMapper().readTree(in);
    }
  }

  /** Uploads a jar through the REST API, and returns its id. */
  String uploadJar(Path jar) throws IOException, InterruptedException {
    String header =
        "--contrail-boundary\r\nContent-Disposition: form-data; name=\"jarfile\"; filename=\"job.jar\"\r\n\r\n";
    JsonNode response =
        post(
            "/jars/upload",
            "multipart/form-data; boundary=contrail-boundary",
            BodyPublishers.concat(
                BodyPublishers.ofString(header),
                BodyPublishers.ofFile(jar),
                BodyPublishers.ofString("\r\n--contrail-boundary--\r\n")));
    return Path.of(response.required("filename").asText()).getFileName().toString();
  }

  /** Runs the main method of an uploaded jar in the JobManager, and returns the response. */
  JsonNode runJar(String jarId, String... arguments) throws IOException, InterruptedException {
    String body =
        new ObjectMapper().writeValueAsString(Map.of("programArgsList", List.of(arguments)));
    return post("/jars/" + jarId + "/run", "application/json", BodyPublishers.ofString(body));
  }

  private JsonNode post(String path, String contentType, HttpRequest.BodyPublisher body)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://" + master() + path))
            .version(HttpClient.Version.HTTP_1_1)
            .timeout(Duration.ofMinutes(5))
            .header("Content-Type", contentType)
            .POST(body)
            .build();
    try (HttpClient client = HttpClient.newHttpClient()) {
      return new ObjectMapper().readTree(client.send(request, BodyHandlers.ofString()).body());
    }
  }

  private void start(String main) throws IOException {
    processes.push(
        Shell.start(folder.resolve(started++ + ".log"), java, main, "--configDir", folder));
  }

  @Override
  public void close() {
    processes.forEach(Shell::kill);
  }
}
