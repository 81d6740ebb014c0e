open Harness

(* From FIPS 180-2, appendix B, and NIST's example values. *)
let published =
  [
    ("", "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    ("abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    ( "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
      "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1" );
    (String.make 1_000_000 'a', "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
  ]

let by_coreutils text =
  let output, input = Unix.open_process "sha256sum" in
  output_string input text;
  close_out input;
  let digest = String.sub (input_line output) 0 64 in
  ignore (Unix.close_process (output, input));
  digest

let tests =
  [
    test "the published vectors" (fun () ->
        List.iter (fun (text, digest) -> equal digest (Sha256.hex text)) published);
    test "each length near the end of a block agrees with sha256sum" (fun () ->
        let text length = String.init length (fun i -> Char.chr (255 - i)) in
        List.iter
          (fun length -> equal (by_coreutils (text length)) (Sha256.hex (text length)))
          [ 1; 54; 55; 56; 57; 63; 64; 65; 119; 120; 128 ]);
    property "different lists of parts have different digests" (fun random ->
        let parts () = some random ~most:3 (fun () -> text_of random ~most:2 [ "1"; ":"; "\000"; "a" ]) in
        let a = parts () and b = parts () in
        check "they collide" (a = b = (Sha256.of_parts a = Sha256.of_parts b)));
  ]
