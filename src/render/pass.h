/* A pass draws into one image, with pipelines that share what they read. */
#pragma once

#include "draw/draw.h"
#include "render/memory.h"

enum { SKIT_MAX_PIPELINES = 18, SKIT_MAX_TEXTURES = 4, SKIT_MAX_ATTRIBUTES = 16 };

typedef struct {
    SkitImage *color;
    SkitImage *depth; /* Optional. Greater is nearer. */
    bool clears;      /* Or else it draws over what is there. */
    /* Bound from 0, and the buffer after them. */
    SkitImage *textures[SKIT_MAX_TEXTURES];
    const SkitBuffer *buffer;
    bool filters; /* Textures are read between their pixels. */
    uint32_t constants_size;
} SkitPassDesc;

typedef struct {
    SkitPassDesc desc;
    VkRenderPass render_pass;
    VkFramebuffer framebuffer;
    VkSampler sampler;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkPipeline pipelines[SKIT_MAX_PIPELINES];
} SkitPass;

SkitPass skit_pass_new(SkitGpu *gpu, SkitPassDesc desc);
void skit_pass_free(SkitGpu *gpu, SkitPass *pass);
/* After one of its textures, or its buffer, has been made anew. */
void skit_pass_rebind(SkitGpu *gpu, const SkitPass *pass);

/* The viewport is `area`. End with vkCmdEndRenderPass. */
void skit_pass_begin(SkitGpu *gpu, const SkitPass *pass, SkitRect area, const void *constants);
/* New constants, in the middle of a pass. */
void skit_pass_push(SkitGpu *gpu, const SkitPass *pass, const void *constants);
/* The whole of a pass whose first pipeline draws one triangle over the viewport. */
void skit_pass_cover(SkitGpu *gpu, const SkitPass *pass, SkitRect area, const void *constants);

typedef struct {
    const uint32_t *words;
    size_t size;
} SkitShader;
#define SKIT_SHADER(words) ((SkitShader){words, sizeof(words)})

typedef struct {
    SkitShader vertex, fragment;
    uint32_t variant; /* The shaders' specialization constant 0. */
    VkPrimitiveTopology topology;
    uint32_t stride;
    const VkVertexInputAttributeDescription *attributes;
    uint32_t attribute_count;
    bool blends; /* Premultiplied. */
    bool tests_depth, writes_depth;
} SkitPipelineDesc;

VkPipeline skit_pipeline_new(SkitGpu *gpu, const SkitPass *pass, const SkitPipelineDesc *desc);
