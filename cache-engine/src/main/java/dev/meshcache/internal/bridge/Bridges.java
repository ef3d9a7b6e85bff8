package dev.meshcache.internal.bridge;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Holds the two bridges, which {@code Model} and {@code ModelStore} install as they are
 * initialised.
 */
@SuppressWarnings(
    "unchecked") // Each bridge has one implementation, for the class that installs it.
public final class Bridges {
  private static volatile @Nullable ModelBridge<?, ?, ?, ?> model;
  private static volatile @Nullable StoreBridge<?, ?> store;

  private Bridges() {}

  public static void install(ModelBridge<?, ?, ?, ?> bridge) {
    model = bridge;
  }

  public static void install(StoreBridge<?, ?> bridge) {
    store = bridge;
  }

  public static <M, D, I, A> ModelBridge<M, D, I, A> model(Class<M> owner) {
    if (model == null) {
      initialise(owner);
    }
    return (ModelBridge<M, D, I, A>) requireNonNull(model);
  }

  public static <S, M> StoreBridge<S, M> store(Class<S> owner) {
    if (store == null) {
      initialise(owner);
    }
    return (StoreBridge<S, M>) requireNonNull(store);
  }

  private static void initialise(Class<?> owner) {
    try {
      MethodHandles.lookup().ensureInitialized(owner);
    } catch (ReflectiveOperationException e) {
      // These two types are loaded already, so verifying this class costs a fresh JVM nothing.
      throw new LinkageError(owner + " is not public", e);
    }
  }
}
