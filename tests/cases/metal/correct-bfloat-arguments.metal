// Correct. A bfloat has eight bits of precision. Arguments round to the nearest, a tie to the even one, and are
// printed as briefly as they read back.
// RUN: gridsan launch %s --threads 4 --group-size 4 --arg values=4:0.1,257,259,-1.5 --arg gain=2 --print values
// OUTPUT: values = [0.2, 512, 520, -3]
kernel void amplify(device bfloat *values, constant bfloat &gain, uint id [[thread_position_in_grid]]) {
    values[id] *= gain;
}
