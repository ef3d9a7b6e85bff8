package dev.meshcache.loader.internal.load;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.loader.internal.freshness.Origin;
import dev.meshcache.loader.internal.freshness.RecordingSource;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.texture.TextureSettings;
import dev.meshcache.loader.internal.texture.TextureStage;
import dev.meshcache.loader.internal.transform.TransformChain;
import org.jspecify.annotations.Nullable;

/**
 * A model on its way from the importer to the store, or the failure that stopped it.
 *
 * @param source what the importer read; null if no importer ran
 * @param origin the same with the transforms named; null too before {@link #transform}
 * @param repeatable false if the model lacks something that another import might give it
 */
public record ImportAttempt(
    @Nullable ModelData data,
    @Nullable ImportFailure failure,
    @Nullable RecordingSource source,
    @Nullable Origin origin,
    boolean repeatable) {

  /** A failure gets an origin too: it stands only for as long as those files are unchanged. */
  public ImportAttempt transform(TransformChain transforms) {
    if (source == null) {
      return this;
    }
    Origin read = source.origin(transforms.keySuffix(), transforms.version());
    try {
      return new ImportAttempt(
          data == null ? null : transforms.apply(data), failure, source, read, true);
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      return new ImportAttempt(null, ImportFailure.of(source.name(), e), source, read, true);
    }
  }

  /** Gives the images their pixels, if there are settings. Comes after {@link #transform}. */
  public ImportAttempt withTextures(
      TextureStage stage, @Nullable TextureSettings settings, Lease lease) {
    if (settings == null || source == null || data == null) {
      return this;
    }
    try {
      TextureStage.Result result =
          stage.apply(
              data, source.sourceBytes() + source.decodedBytes(), settings, source.limits(), lease);
      return new ImportAttempt(result.model(), null, source, origin, result.repeatable());
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      return new ImportAttempt(null, ImportFailure.of(source.name(), e), source, origin, true);
    }
  }

  /** Returns the model's data, or throws the failure. */
  ModelData requireData() {
    if (failure != null) {
      throw failure;
    }
    return requireNonNull(data);
  }

  /** Returns the transformed model as a store would restore it, or throws the failure. */
  public Model toModel() {
    return ModelAccess.toModel(requireData(), requireNonNull(origin).bytes());
  }

  /** Likewise, in memory that ends with this thread's scratch job, so not for a user. */
  public Model toModelForJob() {
    return ModelAccess.toModelForJob(requireData(), requireNonNull(origin).bytes());
  }
}
