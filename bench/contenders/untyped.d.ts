// The parts that the benchmark uses of peers that ship no types.

declare module 'box-intersect' {
  export default function boxIntersect(boxes: number[][], visit: (a: number, b: number) => void): void;
}

declare module 'ndarray' {
  export default function ndarray(data: Float32Array, shape: number[]): object;
}

declare module 'rbush-knn' {
  export default function knn<T>(tree: import('rbush').default<T>, x: number, y: number, k: number): T[];
}

declare module 'static-kdtree' {
  export default function createTree(points: object): { knn(point: number[], k: number): number[] };
}
