import { InputError } from '../../core/input-error.js';
import { childrenOf, type ObjectHead, type Reference } from './children.js';
import { Directory } from './links.js';
import { quote } from './names.js';
import type { Scanner } from './scanner.js';

/** Vertices, corners of faces and weights, over all meshes and each use of one. */
const MAX_ELEMENTS = 10_000_000;
const MAX_MESHES = 20_000;
const MAX_TEXTURES = 1000;
/** DeclData's types, in 32-bit words, and the two usages that we read. */
const DECL_WORDS = [1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2];
const [NORMAL, TEXCOORD] = [3, 5];

export interface XMaterial {
  /** Red, green, blue and alpha. */
  colour: Float64Array;
  /** As the file spells it, perhaps with a folder. */
  texture: string | null;
}

export interface XSkinWeights {
  bone: string;
  vertices: Float64Array;
  weights: Float64Array;
  /** From the mesh's space to the bone's. */
  offset: Float64Array;
}

export interface XMesh {
  name: string | null;
  positions: Float64Array;
  faces: number[][];
  /** With indices of their own, face for face. */
  normals: { values: Float64Array; faces: number[][] } | null;
  uvs: Float64Array | null;
  materials: XMaterial[];
  /** The last one also stands for the faces that remain. */
  materialOfFace: Float64Array;
  skin: XSkinWeights[];
}

/** In the file's own left-handed space. */
export interface XGeometry {
  /** By frame. */
  matrices: Map<number, Float64Array>;
  meshes: { mesh: XMesh; frame: number | null }[];
}

const plainMaterial = (): XMaterial => ({ colour: Float64Array.of(1, 1, 1, 1), texture: null });

/** Reads the objects that give a model its shape, as the parser meets them. */
export class GeometryReader {
  private readonly geometry: XGeometry = { matrices: new Map(), meshes: [] };
  private readonly namedMeshes = new Directory<XMesh>();
  private readonly namedMaterials = new Directory<XMaterial>();
  private readonly meshUses: [Reference, frame: number | null][] = [];
  private readonly materialUses: [Reference, XMaterial][] = [];
  private readonly sizes = new Map<XMesh, number>();
  private elements = 0;

  constructor(private readonly scanner: Scanner) {}

  read(child: ObjectHead | Reference, frame: number | null): void {
    if (child.form === 'reference') this.meshUses.push([child, frame]);
    else if (child.type === 'mesh') this.place(this.readMesh(child), frame);
    else if (child.type === 'material') this.readMaterial(child);
    else {
      if (child.type === 'frametransformmatrix' && frame !== null)
        this.geometry.matrices.set(frame, this.numbers(16, 'a value of a matrix'));
      this.scanner.skipObject(child.depth);
    }
  }

  /** Follows references, which may point forwards. */
  finish(): XGeometry {
    for (const [reference, material] of this.materialUses) {
      const found = this.namedMaterials.find(reference);
      if (found) Object.assign(material, found);
      else
        this.scanner.warn(
          'X_MISSING_MATERIAL',
          `There is no Material ${quote(reference.name)}, so its faces are white.`,
          reference.span.start,
        );
    }
    const placed = new Set<XMesh>();
    for (const [reference, frame] of this.meshUses) {
      const mesh = this.namedMeshes.find(reference);
      if (!mesh) continue;
      this.spend(this.sizes.get(mesh) ?? 0);
      this.place(mesh, frame);
      placed.add(mesh);
    }
    const { matrices, meshes } = this.geometry;
    return { matrices, meshes: meshes.filter(({ mesh, frame }) => frame !== null || !placed.has(mesh)) };
  }

  private place(mesh: XMesh, frame: number | null): void {
    if (this.geometry.meshes.push({ mesh, frame }) > MAX_MESHES)
      throw new InputError(
        'TOO_LARGE',
        `The limit for a model is ${MAX_MESHES.toLocaleString('en')} meshes.`,
      );
  }

  /** Mesh content = count vertex* count face* child* "}" */
  private readMesh(head: ObjectHead): XMesh {
    const elementsBefore = this.elements;
    const positions = this.list(3, 'vertices');
    const faces = this.faces(positions.length / 3, 'vertex');
    const mesh: XMesh = {
      name: head.name,
      positions,
      faces,
      normals: null,
      uvs: null,
      materials: [],
      materialOfFace: new Float64Array(),
      skin: [],
    };
    for (const child of childrenOf(this.scanner, head.depth)) {
      if (child.form === 'reference') continue;
      if (child.type === 'meshmateriallist') this.readMaterialList(child, mesh);
      else {
        this.readPart(child, mesh);
        this.scanner.skipObject(child.depth);
      }
    }
    this.namedMeshes.add(head, mesh);
    this.sizes.set(mesh, this.elements - elementsBefore);
    return mesh;
  }

  private readPart({ type, typeSpan }: ObjectHead, mesh: XMesh): void {
    const leaveOut = (what: string): void =>
      this.scanner.warn(
        'X_PART_LEFT_OUT',
        `The mesh ${quote(mesh.name)} has ${what}, which are left out.`,
        typeSpan.start,
      );
    if (type === 'meshnormals') {
      const values = this.list(3, 'normals');
      const faces = this.faces(values.length / 3, 'normal');
      if (mesh.faces.every((face, index) => faces[index]?.length === face.length))
        mesh.normals = { values, faces };
      else leaveOut('normals for other faces than its own');
    } else if (type === 'meshtexturecoords') {
      const uvs = this.list(2, 'texture coordinates');
      if (uvs.length / 2 >= mesh.positions.length / 3) mesh.uvs ??= uvs;
      else leaveOut('too few texture coordinates');
    } else if (type === 'skinweights') {
      const bone = this.scanner.readString("a bone's name");
      const vertices = this.requireIndices(this.list(1, 'weights'), mesh.positions.length / 3, 'vertex');
      mesh.skin.push({
        bone,
        vertices,
        weights: this.numbers(vertices.length, 'a weight'),
        offset: this.numbers(16, 'a value of a matrix'),
      });
    } else if (type === 'decldata') this.readDeclData(mesh);
    else if (type === 'meshvertexcolors') leaveOut('vertex colours');
  }

  /** DeclData content = count (type method usage usageIndex)* count word*, the words being the bits of floats */
  private readDeclData(mesh: XMesh): void {
    const elements = this.list(4, 'vertex elements');
    const floats = new Float32Array(Uint32Array.from(this.list(1, 'words')).buffer);
    const vertexCount = mesh.positions.length / 3;
    const stride = floats.length / vertexCount;
    if (!Number.isInteger(stride)) return;
    for (let at = 0, offset = 0; at < elements.length; at += 4) {
      const [type = 0, , usage] = elements.subarray(at, at + 4);
      const width = DECL_WORDS[type] ?? 0;
      const column = (): Float64Array =>
        Float64Array.from({ length: vertexCount * width }, (_, index) => {
          const value = floats[Math.floor(index / width) * stride + offset + (index % width)] ?? 0;
          return Number.isFinite(value) ? value : 0;
        });
      if (usage === NORMAL && type === 2) mesh.normals ??= { values: column(), faces: mesh.faces };
      if (usage === TEXCOORD && type === 1) mesh.uvs ??= column();
      offset += width;
    }
  }

  /** MeshMaterialList content = count count index* (Material | reference)* "}" */
  private readMaterialList(head: ObjectHead, mesh: XMesh): void {
    const declared = this.scanner.readDword('a count of materials');
    mesh.materialOfFace = this.requireIndices(
      this.list(1, 'material indices'),
      Math.max(1, declared),
      'material',
    );
    for (const child of childrenOf(this.scanner, head.depth)) {
      this.spend(1);
      if (child.form === 'reference') {
        const material = plainMaterial();
        this.materialUses.push([child, material]);
        mesh.materials.push(material);
      } else if (child.type === 'material') mesh.materials.push(this.readMaterial(child));
      else this.scanner.skipObject(child.depth);
    }
  }

  /** Material content = colour power specular emissive TextureFilename? "}" */
  private readMaterial(head: ObjectHead): XMaterial {
    const material: XMaterial = {
      colour: this.numbers(11, 'a value of a material').subarray(0, 4),
      texture: null,
    };
    for (const child of childrenOf(this.scanner, head.depth)) {
      if (child.form === 'reference') continue;
      if (child.type === 'texturefilename')
        material.texture ??= this.scanner.readString("a texture's name") || null;
      this.scanner.skipObject(child.depth);
    }
    this.namedMaterials.add(head, material);
    return material;
  }

  private faces(limit: number, noun: string): number[][] {
    return Array.from({ length: this.count(1, 'faces') }, () => [
      ...this.requireIndices(this.list(1, 'corners'), limit, noun),
    ]);
  }

  private requireIndices(indices: Float64Array, limit: number, noun: string): Float64Array {
    const stray = indices.find((index) => !(Number.isInteger(index) && index >= 0 && index < limit));
    if (stray === undefined) return indices;
    throw this.scanner.error(
      'X_BAD_MESH',
      `This names ${noun} ${stray}, but the mesh has ${limit}, counted from 0.`,
      this.scanner.offset,
    );
  }

  /** A count, and then so many items of `width` numbers. */
  private list(width: number, items: string): Float64Array {
    return this.numbers(this.count(width, items) * width, `one of the ${items}`);
  }

  private count(width: number, items: string): number {
    const count = this.scanner.readDword(`a count of ${items}`);
    if (count * width > this.scanner.numbersLeft())
      throw this.scanner.error(
        'X_BAD_COUNT',
        `This declares ${count} ${items}, more than the rest of the file can hold.`,
      );
    this.spend(count);
    return count;
  }

  private numbers(count: number, what: string): Float64Array {
    return this.scanner.readNumbers(new Float64Array(count), what);
  }

  private spend(elements: number): void {
    if ((this.elements += elements) <= MAX_ELEMENTS) return;
    throw new InputError(
      'TOO_LARGE',
      `The limit for a model is ${MAX_ELEMENTS.toLocaleString('en')} vertices, corners and weights.`,
    );
  }
}

export function textureNamesOf({ meshes }: XGeometry): string[] {
  const names = new Set(meshes.flatMap(({ mesh }) => mesh.materials.flatMap(({ texture }) => texture ?? [])));
  if (names.size <= MAX_TEXTURES) return [...names];
  throw new InputError(
    'TOO_LARGE',
    `The limit for a model is ${MAX_TEXTURES.toLocaleString('en')} textures.`,
  );
}
