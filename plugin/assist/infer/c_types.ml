open Cil_types

let declarations = Hashtbl.create 64
let declaration (v : Sym.var) = Hashtbl.find declarations v.id

let variable v : Sym.loc =
  Hashtbl.replace declarations v.vid v;
  {
    root =
      Var
        {
          id = v.vid;
          name = (if v.vtemp then v.vname else v.vorig_name);
          scope = (if v.vglob then Global else if v.vformal then Formal else Local);
        };
    path = [];
  }

let sort typ : Sym.sort option =
  match Compat.shape typ with
  | Int kind -> Some (Integer kind)
  | Enum e -> Some (Integer e.ekind)
  | Ptr _ -> Some Pointer
  | Float _ -> raise (Sym.Unsupported "it uses floating point")
  | Void | Array _ | Fun _ | Comp _ | Opaque -> None

let field f : Sym.step =
  if not f.fcomp.cstruct then raise (Sym.Unsupported "it uses a union");
  Field f.fname

let length typ = match Compat.shape typ with Array (_, Some size) -> Cil.constFoldToInt size | _ -> None
let index typ i : Sym.step = Index (i, length typ)

let rec leaves loc typ : Route.region list =
  match (sort typ, Compat.shape typ, length typ) with
  | Some sort, _, _ -> [ { loc; sort } ]
  | _, Array (cell, _), Some n -> leaves (Sym.extend loc [ index typ (Range (Sym.int 0, Num (Z.pred n))) ]) cell
  | _, Comp { cfields = Some fields; _ }, _ ->
    List.concat_map (fun f -> leaves (Sym.extend loc [ field f ]) f.ftype) fields
  | _ -> []

let rec of_loc ({ root; path } : Sym.loc) =
  let inside typ (step : Sym.step) =
    match (Option.map Compat.shape typ, step) with
    | Some (Array (cell, _) | Ptr cell), Index _ -> Some cell
    | Some (Comp { cfields = Some fields; _ }), Field name ->
      List.find_map (fun f -> if f.fname = name then Some f.ftype else None) fields
    | _ -> None
  in
  let start =
    match root with
    | Var v -> Some (declaration v).vtype
    | Target (Read (_, pointer, _)) -> of_loc pointer
    | Target _ | Returned -> None
  in
  List.fold_left inside start path
