#include "render/pass.h"

static void make_target(SkitGpu *gpu, SkitPass *pass)
{
    const SkitImage *images[] = {pass->desc.color, pass->desc.depth};
    const VkAttachmentReference references[] = {
        {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
        {1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL},
    };
    uint32_t count = pass->desc.depth ? 2 : 1;
    VkAttachmentDescription attachments[2];
    VkImageView views[2];
    for (uint32_t i = 0; i < count; i++) {
        views[i] = images[i]->view;
        attachments[i] = (VkAttachmentDescription){
            .format = images[i]->desc.format,
            .samples = images[i]->desc.samples,
            .loadOp = pass->desc.clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .initialLayout = references[i].layout,
            .finalLayout = references[i].layout,
        };
    }
    VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                    .pColorAttachments = &references[0],
                                    .pDepthStencilAttachment =
                                        pass->desc.depth ? &references[1] : NULL};
    VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = count, .pAttachments = attachments,
                                   .subpassCount = 1, .pSubpasses = &subpass};
    SKIT_VK(gpu, vkCreateRenderPass(gpu->device, &info, NULL, &pass->render_pass));

    VkFramebufferCreateInfo framebuffer = {
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = pass->render_pass,
        .attachmentCount = count,
        .pAttachments = views,
        .width = pass->desc.color->desc.size.width,
        .height = pass->desc.color->desc.size.height,
        .layers = 1,
    };
    SKIT_VK(gpu, vkCreateFramebuffer(gpu->device, &framebuffer, NULL, &pass->framebuffer));
}

static void make_set(SkitGpu *gpu, SkitPass *pass, const VkWriteDescriptorSet *inputs,
                     uint32_t count)
{
    VkDescriptorSetLayoutBinding bindings[SKIT_MAX_TEXTURES + 1];
    VkDescriptorPoolSize sizes[SKIT_MAX_TEXTURES + 1];
    for (uint32_t i = 0; i < count; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){i, inputs[i].descriptorType, 1,
                                                     VK_SHADER_STAGE_FRAGMENT_BIT};
        sizes[i] = (VkDescriptorPoolSize){inputs[i].descriptorType, 1};
    }
    VkDescriptorSetLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                              .bindingCount = count, .pBindings = bindings};
    SKIT_VK(gpu, vkCreateDescriptorSetLayout(gpu->device, &layout, NULL, &pass->set_layout));
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                       .poolSizeCount = count, .pPoolSizes = sizes};
    SKIT_VK(gpu, vkCreateDescriptorPool(gpu->device, &pool, NULL, &pass->pool));
    VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = pass->pool, .descriptorSetCount = 1,
                                       .pSetLayouts = &pass->set_layout};
    SKIT_VK(gpu, vkAllocateDescriptorSets(gpu->device, &set, &pass->set));
}

typedef struct {
    VkDescriptorImageInfo textures[SKIT_MAX_TEXTURES];
    VkDescriptorBufferInfo buffer;
    VkWriteDescriptorSet writes[SKIT_MAX_TEXTURES + 1];
    uint32_t count;
} Inputs;

static VkWriteDescriptorSet *add_input(Inputs *inputs, const SkitPass *pass, VkDescriptorType type)
{
    VkWriteDescriptorSet *write = &inputs->writes[inputs->count];
    *write = (VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = pass->set,
                                    .dstBinding = inputs->count++, .descriptorCount = 1,
                                    .descriptorType = type};
    return write;
}

static void list_inputs(const SkitPass *pass, Inputs *inputs)
{
    inputs->count = 0;
    for (int i = 0; i < SKIT_MAX_TEXTURES && pass->desc.textures[i]; i++) {
        inputs->textures[i] = (VkDescriptorImageInfo){pass->sampler, pass->desc.textures[i]->view,
                                                      VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        add_input(inputs, pass, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)->pImageInfo =
            &inputs->textures[i];
    }
    if (pass->desc.buffer) {
        inputs->buffer = (VkDescriptorBufferInfo){pass->desc.buffer->buffer, 0, VK_WHOLE_SIZE};
        add_input(inputs, pass, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)->pBufferInfo = &inputs->buffer;
    }
}

void skit_pass_rebind(SkitGpu *gpu, const SkitPass *pass)
{
    Inputs inputs;
    list_inputs(pass, &inputs);
    if (!gpu->failure)
        vkUpdateDescriptorSets(gpu->device, inputs.count, inputs.writes, 0, NULL);
}

static void bind_inputs(SkitGpu *gpu, SkitPass *pass)
{
    VkFilter filter = pass->desc.filters ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    VkSamplerCreateInfo sampler = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, .magFilter = filter,
                                   .minFilter = filter,
                                   .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                   .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    SKIT_VK(gpu, vkCreateSampler(gpu->device, &sampler, NULL, &pass->sampler));
    Inputs inputs;
    list_inputs(pass, &inputs);
    make_set(gpu, pass, inputs.writes, inputs.count);
    skit_pass_rebind(gpu, pass);
}

static const VkShaderStageFlags both_stages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

SkitPass skit_pass_new(SkitGpu *gpu, SkitPassDesc desc)
{
    SkitPass pass = {desc};
    make_target(gpu, &pass);
    if (desc.textures[0] || desc.buffer)
        bind_inputs(gpu, &pass);
    VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = pass.set_layout ? 1 : 0,
        .pSetLayouts = &pass.set_layout,
        .pushConstantRangeCount = desc.constants_size ? 1 : 0,
        .pPushConstantRanges = &(VkPushConstantRange){both_stages, 0, desc.constants_size},
    };
    SKIT_VK(gpu, vkCreatePipelineLayout(gpu->device, &layout, NULL, &pass.layout));
    return pass;
}

void skit_pass_free(SkitGpu *gpu, SkitPass *pass)
{
    for (int i = 0; i < SKIT_MAX_PIPELINES; i++)
        vkDestroyPipeline(gpu->device, pass->pipelines[i], NULL);
    vkDestroyPipelineLayout(gpu->device, pass->layout, NULL);
    vkDestroyDescriptorPool(gpu->device, pass->pool, NULL);
    vkDestroyDescriptorSetLayout(gpu->device, pass->set_layout, NULL);
    vkDestroySampler(gpu->device, pass->sampler, NULL);
    vkDestroyFramebuffer(gpu->device, pass->framebuffer, NULL);
    vkDestroyRenderPass(gpu->device, pass->render_pass, NULL);
}

void skit_pass_begin(SkitGpu *gpu, const SkitPass *pass, SkitRect area, const void *constants)
{
    VkRect2D scissor = {{area.x, area.y}, {(uint32_t)area.width, (uint32_t)area.height}};
    skit_image_use(gpu, pass->desc.color, SKIT_USE_COLOR_TARGET);
    if (pass->desc.depth)
        skit_image_use(gpu, pass->desc.depth, SKIT_USE_DEPTH_TARGET);
    for (int i = 0; i < SKIT_MAX_TEXTURES && pass->desc.textures[i]; i++)
        skit_image_use(gpu, pass->desc.textures[i], SKIT_USE_TEXTURE);

    const VkClearValue black_and_far[] = {{.color = {{0, 0, 0, 1}}}, {.depthStencil = {0}}};
    VkRenderPassBeginInfo begin = {
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = pass->render_pass,
        .framebuffer = pass->framebuffer,
        .renderArea = {.extent = pass->desc.color->desc.size},
        .clearValueCount = pass->desc.clears ? SKIT_COUNT(black_and_far) : 0,
        .pClearValues = black_and_far,
    };
    vkCmdBeginRenderPass(gpu->commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(
        gpu->commands, 0, 1,
        &(VkViewport){(float)area.x, (float)area.y, (float)area.width, (float)area.height, 0, 1});
    vkCmdSetScissor(gpu->commands, 0, 1, &scissor);
    if (pass->set)
        vkCmdBindDescriptorSets(gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pass->layout, 0, 1,
                                &pass->set, 0, NULL);
    if (constants)
        skit_pass_push(gpu, pass, constants);
}

void skit_pass_push(SkitGpu *gpu, const SkitPass *pass, const void *constants)
{
    vkCmdPushConstants(gpu->commands, pass->layout, both_stages, 0, pass->desc.constants_size,
                       constants);
}

void skit_pass_cover(SkitGpu *gpu, const SkitPass *pass, SkitRect area, const void *constants)
{
    skit_pass_begin(gpu, pass, area, constants);
    vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pass->pipelines[0]);
    vkCmdDraw(gpu->commands, 3, 1, 0, 0);
    vkCmdEndRenderPass(gpu->commands);
}

static VkPipelineShaderStageCreateInfo load_stage(SkitGpu *gpu, VkShaderStageFlagBits kind,
                                                  SkitShader shader,
                                                  const VkSpecializationInfo *variant)
{
    VkPipelineShaderStageCreateInfo stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = kind, .pName = "main",
                                             .pSpecializationInfo = variant};
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = shader.size, .pCode = shader.words};
    SKIT_VK(gpu, vkCreateShaderModule(gpu->device, &info, NULL, &stage.module));
    return stage;
}

static VkPipeline link_stages(SkitGpu *gpu, const SkitPass *pass, const SkitPipelineDesc *desc,
                              const VkPipelineShaderStageCreateInfo stages[2])
{
    const VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = desc->stride ? 1 : 0,
        .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){.stride = desc->stride},
        .vertexAttributeDescriptionCount = desc->attribute_count,
        .pVertexAttributeDescriptions = desc->attributes};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = desc->topology};
    const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = pass->desc.color->desc.samples};
    const VkPipelineDepthStencilStateCreateInfo depth = {
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = desc->tests_depth, .depthWriteEnable = desc->writes_depth,
        .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState over = {
        .blendEnable = desc->blends,
        .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
    const VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
        .pAttachments = &over};
    const VkDynamicState set_later[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = SKIT_COUNT(set_later), .pDynamicStates = set_later};

    const VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState = &input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &samples,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = pass->layout,
        .renderPass = pass->render_pass,
    };
    VkPipeline pipeline = VK_NULL_HANDLE;
    SKIT_VK(gpu, vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

VkPipeline skit_pipeline_new(SkitGpu *gpu, const SkitPass *pass, const SkitPipelineDesc *desc)
{
    const VkSpecializationMapEntry entry = {.size = sizeof desc->variant};
    const VkSpecializationInfo variant = {1, &entry, sizeof desc->variant, &desc->variant};
    const VkPipelineShaderStageCreateInfo stages[] = {
        load_stage(gpu, VK_SHADER_STAGE_VERTEX_BIT, desc->vertex, &variant),
        load_stage(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, desc->fragment, &variant),
    };
    VkPipeline pipeline = link_stages(gpu, pass, desc, stages);
    for (size_t i = 0; i < SKIT_COUNT(stages); i++)
        vkDestroyShaderModule(gpu->device, stages[i].module, NULL);
    return pipeline;
}
