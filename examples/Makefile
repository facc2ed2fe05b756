# An ordinary CUDA project, which knows nothing of gridsan.
NVCC ?= nvcc

saxpy: saxpy.cu
	$(NVCC) -O2 -arch=sm_80 $< -o $@
