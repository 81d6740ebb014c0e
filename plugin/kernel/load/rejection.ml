exception Rejected of { loc : Cil_types.location; why : string }

let reject loc format = Printf.ksprintf (fun why -> raise (Rejected { loc; why })) format
