// The parts that the benchmark uses of peers that ship no types.

declare module 'ndarray' {
  export default function ndarray(data: Float32Array, shape: number[]): object;
}

declare module 'static-kdtree' {
  export default function createTree(points: object): { knn(point: number[], k: number): number[] };
}
