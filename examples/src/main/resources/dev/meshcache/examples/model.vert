#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texCoord;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 joints;
layout(location = 5) in vec4 weights;
layout(location = 6) in vec4 moreJoints;
layout(location = 7) in vec4 moreWeights;
// A pool's record: the instance's matrix, then its user floats.
layout(location = 8) in mat4 instance;
layout(location = 12) in vec4 tint;

uniform mat4 viewProjection;
uniform mat4 placement;
uniform bool skinned;
// Four texels, the columns, for each joint.
uniform samplerBuffer jointMatrices;

out vec3 worldPosition;
out vec3 worldNormal;
out vec2 uv;
out vec4 vertexColor;

mat4 weighted(vec4 which, vec4 shares) {
  mat4 sum = mat4(0.0);
  for (int i = 0; i < 4; i++) {
    // A joint without weight may be any number.
    int at = shares[i] > 0.0 ? 4 * int(which[i]) : 0;
    sum += shares[i] * mat4(texelFetch(jointMatrices, at), texelFetch(jointMatrices, at + 1),
                            texelFetch(jointMatrices, at + 2), texelFetch(jointMatrices, at + 3));
  }
  return sum;
}

void main() {
  mat4 toWorld = instance * placement;
  if (skinned) {
    mat4 skin = weighted(joints, weights) + weighted(moreJoints, moreWeights);
    // The last element is the sum of the weights, which is not 1 in every file.
    toWorld *= skin[3][3] > 0.0 ? skin / skin[3][3] : mat4(1.0);
  }
  worldPosition = (toWorld * vec4(position, 1.0)).xyz;
  // The cofactor matrix keeps normals right under any scale, and needs no inverse.
  mat3 m = mat3(toWorld);
  worldNormal = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal;
  uv = texCoord;
  // User floats start at 0, so 0 has to mean "no tint".
  vertexColor = color * (1.0 + tint);
  gl_Position = viewProjection * vec4(worldPosition, 1.0);
}
