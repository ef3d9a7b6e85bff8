#version 330 core
in vec3 worldPosition;
in vec3 worldNormal;
in vec2 uv;
in vec4 vertexColor;

uniform vec4 baseColor;
uniform float alphaCutoff;
uniform bool hasBaseColorMap;
uniform sampler2D baseColorMap;
// 0 without a normal map.
uniform float normalScale;
uniform sampler2D normalMap;
uniform sampler2DShadow shadowMap;
uniform bool shadowPass;
uniform mat4 toShadow;
uniform vec3 sun;
uniform vec3 eye;
uniform vec3 sky;
uniform float fogEnd;

out vec4 pixel;

float sunlight(vec3 normal) {
  vec3 at = (toShadow * vec4(worldPosition + normal * 0.06, 1.0)).xyz * 0.5 + 0.5;
  vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
  float lit = 0.0;
  for (int i = 0; i < 4; i++) {
    vec2 offset = (vec2(i & 1, i >> 1) - 0.5) * texel;
    lit += 0.25 * texture(shadowMap, vec3(at.xy + offset, at.z - 0.0003));
  }
  float edge = 2.0 * max(abs(at.x - 0.5), max(abs(at.y - 0.5), abs(at.z - 0.5)));
  return mix(lit, 1.0, smoothstep(0.9, 1.0, edge)) * max(dot(normal, sun), 0.0);
}

// Returns the directions of the image's right and up on the surface, so that no tangents are needed.
mat2x3 imageAxes() {
  mat2x3 axes = mat2x3(dFdx(worldPosition), dFdy(worldPosition)) * inverse(mat2(dFdx(uv), dFdy(uv)));
  return mat2x3(normalize(axes[0]), -normalize(axes[1]));
}

void main() {
  vec3 face = cross(dFdx(worldPosition), dFdy(worldPosition));
  vec4 color = baseColor * vertexColor * (hasBaseColorMap ? texture(baseColorMap, uv) : vec4(1.0));
  vec4 bump = vec4(0.0, 0.0, 0.0, 1.0);
  if (normalScale != 0.0 && !shadowPass) {
    vec3 mapped = 2.0 * texture(normalMap, uv).xyz - 1.0;
    vec3 tilt = imageAxes() * mapped.xy * normalScale;
    bump = any(isnan(tilt)) ? bump : vec4(tilt, mapped.z);
  }
  if (color.a < alphaCutoff) {
    discard;
  }
  if (shadowPass) {
    pixel = vec4(1.0);
    return;
  }
  // Every face is drawn from both sides, so mirrored and open meshes need no care.
  vec3 normal = worldNormal == vec3(0.0) ? face : worldNormal;
  normal = normalize(dot(normal, face) < 0.0 ? -normal : normal);
  normal = normalize(bump.xyz + bump.w * normal);
  if (any(isnan(normal))) {
    normal = vec3(0.0, 1.0, 0.0);
  }
  vec3 ambient = mix(vec3(0.22, 0.2, 0.16), vec3(0.36, 0.44, 0.58), normal.y * 0.5 + 0.5);
  vec3 lit = color.rgb * (ambient + vec3(1.35, 1.15, 0.85) * sunlight(normal));
  float fog = smoothstep(0.1, 1.0, distance(worldPosition, eye) / fogEnd);
  pixel = vec4(mix(pow(lit, vec3(1.0 / 2.2)), sky, fog), 1.0);
}
