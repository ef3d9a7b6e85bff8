package dev.meshcache.s3.testing;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;

/** An HTTP proxy on loopback in front of the test's server, which counts, delays and breaks. */
public final class FaultProxy implements AutoCloseable {
  /** Decides the reply to a request. An {@link IOException} drops the connection. */
  public interface Rule {
    Message answer(Message request) throws IOException, InterruptedException;
  }

  /** A request or a reply. One whose body is shorter than its header says ends the connection. */
  public record Message(String line, Map<String, String> headers, byte[] body) {
    public static Message error(int status, String code, String text) {
      byte[] body =
          ("<Error><Code>" + code + "</Code><Message>" + text + "</Message></Error>")
              .getBytes(StandardCharsets.UTF_8);
      return new Message(
          "HTTP/1.1 " + status + " Error",
          new TreeMap<>(Map.of("content-length", "" + body.length)),
          body);
    }

    public boolean is(String method, String partOfTarget) {
      return line.startsWith(method + " ") && line.contains(partOfTarget);
    }

    public int status() {
      return Integer.parseInt(line.split(" ")[1]);
    }

    public Message cutAt(int bytes) {
      return new Message(line, headers, Arrays.copyOf(body, bytes));
    }

    int declaredLength() {
      return Integer.parseInt(headers.getOrDefault("content-length", "0"));
    }
  }

  private final URI server;
  private final ServerSocket listener;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final Queue<String> log = new ConcurrentLinkedQueue<>();
  private final LongAdder bytes = new LongAdder();
  private volatile Rule rule = this::forward;

  public FaultProxy(URI server) throws IOException {
    this.server = server;
    listener = new ServerSocket(0, 128, InetAddress.getByName("127.0.0.1"));
    threads.submit(this::accept);
  }

  public URI endpoint() {
    return S3Server.loopback(listener.getLocalPort());
  }

  public void rule(Rule next) {
    rule = next;
  }

  /** Forgets the rule and the counts. */
  public void reset() {
    rule = this::forward;
    log.clear();
    bytes.reset();
  }

  /** Returns the bytes on the wire in both directions, headers included. */
  public long bytes() {
    return bytes.sum();
  }

  public List<String> requests() {
    return List.copyOf(log);
  }

  public long count(String method, String partOfTarget) {
    return log.stream()
        .filter(line -> line.startsWith(method + " ") && line.contains(partOfTarget))
        .count();
  }

  /** Passes a request on as HTTP/1.0, so that the reply is not chunked. */
  public Message forward(Message request) throws IOException {
    try (Socket socket = new Socket(server.getHost(), server.getPort())) {
      socket.setTcpNoDelay(true);
      Map<String, String> headers = new TreeMap<>(request.headers());
      headers.remove("connection");
      write(
          new Message(request.line().replace("HTTP/1.1", "HTTP/1.0"), headers, request.body()),
          socket);
      InputStream in = new BufferedInputStream(socket.getInputStream());
      Message head = readHead(in);
      // A server may be slow to close the connection after its reply.
      boolean sized = head.headers().containsKey("content-length") || head.status() == 204;
      byte[] body = sized ? in.readNBytes(head.declaredLength()) : in.readAllBytes();
      head.headers().remove("connection");
      head.headers().putIfAbsent("content-length", "" + body.length);
      return new Message(head.line().replace("HTTP/1.0", "HTTP/1.1"), head.headers(), body);
    }
  }

  private Void accept() throws IOException {
    while (true) {
      Socket socket = listener.accept();
      sockets.add(socket);
      threads.submit(() -> serve(socket));
    }
  }

  private Void serve(Socket socket) throws IOException, InterruptedException {
    try (socket) {
      socket.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(socket.getInputStream());
      while (true) {
        Message head = readHead(in);
        Message request =
            new Message(head.line(), head.headers(), in.readNBytes(head.declaredLength()));
        log.add(request.line());
        Message reply = rule.answer(request);
        bytes.add(size(request) + size(reply));
        write(reply, socket);
        if (reply.body().length < reply.declaredLength()) {
          return null;
        }
      }
    } finally {
      sockets.remove(socket);
    }
  }

  private static long size(Message message) {
    return head(message).length + message.body().length;
  }

  private static byte[] head(Message message) {
    StringBuilder head = new StringBuilder(message.line()).append("\r\n");
    message.headers().forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
    return head.append("\r\n").toString().getBytes(StandardCharsets.ISO_8859_1);
  }

  private static void write(Message message, Socket socket) throws IOException {
    socket.getOutputStream().write(head(message));
    socket.getOutputStream().write(message.body());
  }

  private static Message readHead(InputStream in) throws IOException {
    String first = readLine(in);
    Map<String, String> headers = new TreeMap<>();
    for (String line = readLine(in); !line.isEmpty(); line = readLine(in)) {
      String[] header = line.split(":", 2);
      headers.put(header[0].toLowerCase(Locale.ROOT), header[1].trim());
    }
    return new Message(first, headers, new byte[0]);
  }

  private static String readLine(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int c = in.read(); c != '\n'; c = in.read()) {
      if (c < 0) {
        throw new EOFException();
      }
      line.append((char) c);
    }
    return line.toString().strip();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
