<?xml version='1.0' encoding='utf-8'?>
<!DOCTYPE TS>
<TS version="2.1" language="ja">
  <context>
    <name>hubalign</name>
    <message>
      <source>Import talks…</source>
      <translation>講演を取り込む…</translation>
    </message>
    <message>
      <source>Open a project…</source>
      <translation>プロジェクトを開く…</translation>
    </message>
    <message>
      <source>Open the demo</source>
      <translation>デモを開く</translation>
    </message>
    <message>
      <source>Close the project</source>
      <translation>プロジェクトを閉じる</translation>
    </message>
    <message>
      <source>Export talks…</source>
      <translation>講演を書き出す…</translation>
    </message>
    <message>
      <source>Effort report…</source>
      <translation>作業量レポート…</translation>
    </message>
    <message>
      <source>Compare aligners…</source>
      <translation>アライナーを比較…</translation>
    </message>
    <message>
      <source>Train the aligner on confirmed rows</source>
      <translation>確定した行でアライナーを学習</translation>
    </message>
    <message>
      <source>Save a copy…</source>
      <translation>コピーを保存…</translation>
    </message>
    <message>
      <source>Restore a backup…</source>
      <translation>バックアップから復元…</translation>
    </message>
    <message>
      <source>Change annotator…</source>
      <translation>作業者を変更…</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>終了</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>元に戻す</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>やり直す</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>コピー</translation>
    </message>
    <message>
      <source>Select all rows</source>
      <translation>すべての行を選択</translation>
    </message>
    <message>
      <source>Stop the sound and drop the selection</source>
      <translation>再生を止めて選択を解除</translation>
    </message>
    <message>
      <source>Find and replace…</source>
      <translation>検索と置換…</translation>
    </message>
    <message>
      <source>Next hit</source>
      <translation>次の一致</translation>
    </message>
    <message>
      <source>Filter the rows…</source>
      <translation>行を絞り込む…</translation>
    </message>
    <message>
      <source>Show all rows</source>
      <translation>すべての行を表示</translation>
    </message>
    <message>
      <source>Add missing sentence from above</source>
      <translation>足りない文を上から追加</translation>
    </message>
    <message>
      <source>Add ↑</source>
      <translation>追加 ↑</translation>
    </message>
    <message>
      <source>Add missing sentence from below</source>
      <translation>足りない文を下から追加</translation>
    </message>
    <message>
      <source>Add ↓</source>
      <translation>追加 ↓</translation>
    </message>
    <message>
      <source>Move sentence to the row above</source>
      <translation>文を上の行へ移動</translation>
    </message>
    <message>
      <source>Move ↑</source>
      <translation>移動 ↑</translation>
    </message>
    <message>
      <source>Move sentence to the row below</source>
      <translation>文を下の行へ移動</translation>
    </message>
    <message>
      <source>Move ↓</source>
      <translation>移動 ↓</translation>
    </message>
    <message>
      <source>Move sentence to a new row above</source>
      <translation>文を上の新しい行へ移動</translation>
    </message>
    <message>
      <source>Move sentence to a new row below</source>
      <translation>文を下の新しい行へ移動</translation>
    </message>
    <message>
      <source>Merge with the row below</source>
      <translation>下の行と結合</translation>
    </message>
    <message>
      <source>Merge</source>
      <translation>結合</translation>
    </message>
    <message>
      <source>Merge with the row above</source>
      <translation>上の行と結合</translation>
    </message>
    <message>
      <source>Split the row at the dashed line</source>
      <translation>行を破線で分割</translation>
    </message>
    <message>
      <source>Split</source>
      <translation>分割</translation>
    </message>
    <message>
      <source>Swap an omission and an addition</source>
      <translation>訳抜けと付け足しを入れ替え</translation>
    </message>
    <message>
      <source>Confirm and go on</source>
      <translation>確定して次へ</translation>
    </message>
    <message>
      <source>Confirm</source>
      <translation>確定</translation>
    </message>
    <message>
      <source>Confirm up to here</source>
      <translation>ここまでを確定</translation>
    </message>
    <message>
      <source>Unconfirm</source>
      <translation>確定を解除</translation>
    </message>
    <message>
      <source>These two belong together</source>
      <translation>この2文を対応づける</translation>
    </message>
    <message>
      <source>Realign the selection, or from here</source>
      <translation>選択範囲（またはここから）を再対応づけ</translation>
    </message>
    <message>
      <source>Realign all unconfirmed rows</source>
      <translation>未確定の行をすべて再対応づけ</translation>
    </message>
    <message>
      <source>Take alternative 1</source>
      <translation>候補1を採用</translation>
    </message>
    <message>
      <source>Take alternative 2</source>
      <translation>候補2を採用</translation>
    </message>
    <message>
      <source>Take alternative 3</source>
      <translation>候補3を採用</translation>
    </message>
    <message>
      <source>Take alternative 4</source>
      <translation>候補4を採用</translation>
    </message>
    <message>
      <source>Edit text and times…</source>
      <translation>本文と時刻を編集…</translation>
    </message>
    <message>
      <source>Cut in two…</source>
      <translation>文を2つに切る…</translation>
    </message>
    <message>
      <source>Join with the next sentence</source>
      <translation>次の文とつなぐ</translation>
    </message>
    <message>
      <source>Type a missing sentence below…</source>
      <translation>抜けている文を下に入力…</translation>
    </message>
    <message>
      <source>Type a missing sentence above…</source>
      <translation>抜けている文を上に入力…</translation>
    </message>
    <message>
      <source>Delete the sentence</source>
      <translation>文を削除</translation>
    </message>
    <message>
      <source>Label the sentence…</source>
      <translation>文にラベルを付ける…</translation>
    </message>
    <message>
      <source>Label the whole row…</source>
      <translation>行全体にラベルを付ける…</translation>
    </message>
    <message>
      <source>Label as omitted or added</source>
      <translation>訳抜け・付け足しのラベルを付ける</translation>
    </message>
    <message>
      <source>Leave a note…</source>
      <translation>メモを残す…</translation>
    </message>
    <message>
      <source>Rename the talk…</source>
      <translation>講演の名前を変更…</translation>
    </message>
    <message>
      <source>Swap speaker and interpreter</source>
      <translation>話者と通訳者を入れ替える</translation>
    </message>
    <message>
      <source>Replace a transcript by a corrected file…</source>
      <translation>転記を修正済みのファイルに差し替える…</translation>
    </message>
    <message>
      <source>Remove the talk</source>
      <translation>講演を削除</translation>
    </message>
    <message>
      <source>Restore a removed talk…</source>
      <translation>削除した講演を戻す…</translation>
    </message>
    <message>
      <source>Next doubtful row</source>
      <translation>次の要確認行</translation>
    </message>
    <message>
      <source>Next doubtful</source>
      <translation>次の要確認</translation>
    </message>
    <message>
      <source>Previous doubtful row</source>
      <translation>前の要確認行</translation>
    </message>
    <message>
      <source>Next unconfirmed row</source>
      <translation>次の未確定行</translation>
    </message>
    <message>
      <source>Next talk</source>
      <translation>次の講演</translation>
    </message>
    <message>
      <source>Previous talk</source>
      <translation>前の講演</translation>
    </message>
    <message>
      <source>Go to a talk…</source>
      <translation>講演へ移動…</translation>
    </message>
    <message>
      <source>Play both, one in each ear</source>
      <translation>両方を左右の耳で再生</translation>
    </message>
    <message>
      <source>Play</source>
      <translation>再生</translation>
    </message>
    <message>
      <source>Play the speaker</source>
      <translation>話者を再生</translation>
    </message>
    <message>
      <source>Play the interpreter</source>
      <translation>通訳者を再生</translation>
    </message>
    <message>
      <source>Change the speed</source>
      <translation>速度を変える</translation>
    </message>
    <message>
      <source>Loop on or off</source>
      <translation>繰り返しのオン・オフ</translation>
    </message>
    <message>
      <source>Attach recordings…</source>
      <translation>録音を添付…</translation>
    </message>
    <message>
      <source>Set the clock offset…</source>
      <translation>時計のずれを設定…</translation>
    </message>
    <message>
      <source>Accept the pair</source>
      <translation>訳語対を採用</translation>
    </message>
    <message>
      <source>Accept</source>
      <translation>採用</translation>
    </message>
    <message>
      <source>Reject the pair</source>
      <translation>訳語対を却下</translation>
    </message>
    <message>
      <source>Reject</source>
      <translation>却下</translation>
    </message>
    <message>
      <source>Keep the pair as a variant: a mishearing or a slip</source>
      <translation>訳語対を変種（聞き違い・言い誤り）として残す</translation>
    </message>
    <message>
      <source>Variant</source>
      <translation>変種</translation>
    </message>
    <message>
      <source>Skip the pair, or reopen a decided one</source>
      <translation>訳語対を保留（判定済みなら未判定に戻す）</translation>
    </message>
    <message>
      <source>Skip</source>
      <translation>保留</translation>
    </message>
    <message>
      <source>Take back the last decision</source>
      <translation>直前の判定を取り消す</translation>
    </message>
    <message>
      <source>Next pair</source>
      <translation>次の訳語対</translation>
    </message>
    <message>
      <source>Previous pair</source>
      <translation>前の訳語対</translation>
    </message>
    <message>
      <source>Next list of pairs</source>
      <translation>次の訳語対リスト</translation>
    </message>
    <message>
      <source>Go to the pair's next example</source>
      <translation>訳語対の次の用例へ移動</translation>
    </message>
    <message>
      <source>Edit the pair…</source>
      <translation>訳語対を編集…</translation>
    </message>
    <message>
      <source>Make a pair from this row…</source>
      <translation>この行から訳語対を作る…</translation>
    </message>
    <message>
      <source>Import a glossary…</source>
      <translation>用語集を取り込む…</translation>
    </message>
    <message>
      <source>Export the glossary…</source>
      <translation>用語集を書き出す…</translation>
    </message>
    <message>
      <source>Find pairs again</source>
      <translation>訳語対を探し直す</translation>
    </message>
    <message>
      <source>Next method of finding pairs</source>
      <translation>訳語対の抽出手法を切り替え</translation>
    </message>
    <message>
      <source>Add monolingual text…</source>
      <translation>単言語テキストを追加…</translation>
    </message>
    <message>
      <source>Remove monolingual text…</source>
      <translation>単言語テキストを削除…</translation>
    </message>
    <message>
      <source>Get the Japanese–English dictionary…</source>
      <translation>和英辞書を入手…</translation>
    </message>
    <message>
      <source>Set this talk's status…</source>
      <translation>この講演の状態を設定…</translation>
    </message>
    <message>
      <source>Assign this talk…</source>
      <translation>この講演の担当者を設定…</translation>
    </message>
    <message>
      <source>Name this talk's interpreter…</source>
      <translation>この講演の通訳者名を設定…</translation>
    </message>
    <message>
      <source>Hand out talks…</source>
      <translation>講演を配布…</translation>
    </message>
    <message>
      <source>Merge projects…</source>
      <translation>プロジェクトを統合…</translation>
    </message>
    <message>
      <source>Settle conflicts…</source>
      <translation>競合を解決…</translation>
    </message>
    <message>
      <source>Compare with the next version</source>
      <translation>次の版と比較</translation>
    </message>
    <message>
      <source>Next difference</source>
      <translation>次の相違</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>次へ</translation>
    </message>
    <message>
      <source>Previous difference</source>
      <translation>前の相違</translation>
    </message>
    <message>
      <source>Settle the difference: keep these rows</source>
      <translation>相違を裁定：こちらの行を残す</translation>
    </message>
    <message>
      <source>Keep these</source>
      <translation>こちらを残す</translation>
    </message>
    <message>
      <source>Settle the difference: take the other's rows</source>
      <translation>相違を裁定：相手の行を採用</translation>
    </message>
    <message>
      <source>Take the other's</source>
      <translation>相手を採用</translation>
    </message>
    <message>
      <source>Talks</source>
      <translation>講演</translation>
    </message>
    <message>
      <source>Other interpreters</source>
      <translation>他の通訳者</translation>
    </message>
    <message>
      <source>Word pairs</source>
      <translation>訳語対</translation>
    </message>
    <message>
      <source>Alternatives</source>
      <translation>別の候補</translation>
    </message>
    <message>
      <source>Timeline</source>
      <translation>タイムライン</translation>
    </message>
    <message>
      <source>Find</source>
      <translation>検索</translation>
    </message>
    <message>
      <source>Versions</source>
      <translation>版の比較</translation>
    </message>
    <message>
      <source>Reset the layout</source>
      <translation>レイアウトを初期化</translation>
    </message>
    <message>
      <source>Zoom the timeline in</source>
      <translation>タイムラインを拡大</translation>
    </message>
    <message>
      <source>Zoom the timeline out</source>
      <translation>タイムラインを縮小</translation>
    </message>
    <message>
      <source>Larger text</source>
      <translation>文字を大きく</translation>
    </message>
    <message>
      <source>Smaller text</source>
      <translation>文字を小さく</translation>
    </message>
    <message>
      <source>Colours of the system</source>
      <translation>システムの配色</translation>
    </message>
    <message>
      <source>Light colours</source>
      <translation>明るい配色</translation>
    </message>
    <message>
      <source>Dark colours</source>
      <translation>暗い配色</translation>
    </message>
    <message>
      <source>In English</source>
      <translation>In English</translation>
    </message>
    <message>
      <source>日本語で表示</source>
      <translation>日本語で表示</translation>
    </message>
    <message>
      <source>Search the commands…</source>
      <translation>コマンドを検索…</translation>
    </message>
    <message>
      <source>Commands</source>
      <translation>コマンド</translation>
    </message>
    <message>
      <source>Keys…</source>
      <translation>キー一覧…</translation>
    </message>
    <message>
      <source>About hubalign</source>
      <translation>hubalign について</translation>
    </message>
    <message>
      <source>add missing sentence</source>
      <translation>文の追加</translation>
    </message>
    <message>
      <source>move sentence</source>
      <translation>文の移動</translation>
    </message>
    <message>
      <source>drag</source>
      <translation>ドラッグ</translation>
    </message>
    <message>
      <source>merge</source>
      <translation>結合</translation>
    </message>
    <message>
      <source>split</source>
      <translation>分割</translation>
    </message>
    <message>
      <source>swap</source>
      <translation>入れ替え</translation>
    </message>
    <message>
      <source>confirm</source>
      <translation>確定</translation>
    </message>
    <message>
      <source>unconfirm</source>
      <translation>確定の解除</translation>
    </message>
    <message>
      <source>accept</source>
      <translation>未読のまま承認</translation>
    </message>
    <message>
      <source>alternative</source>
      <translation>候補の採用</translation>
    </message>
    <message>
      <source>settle</source>
      <translation>裁定</translation>
    </message>
    <message>
      <source>realign</source>
      <translation>再対応づけ</translation>
    </message>
    <message>
      <source>edit sentence</source>
      <translation>文の編集</translation>
    </message>
    <message>
      <source>replace all</source>
      <translation>すべて置換</translation>
    </message>
    <message>
      <source>cut sentence</source>
      <translation>文の切断</translation>
    </message>
    <message>
      <source>join sentences</source>
      <translation>文の連結</translation>
    </message>
    <message>
      <source>type sentence</source>
      <translation>文の入力</translation>
    </message>
    <message>
      <source>delete sentence</source>
      <translation>文の削除</translation>
    </message>
    <message>
      <source>replace transcript</source>
      <translation>転記の差し替え</translation>
    </message>
    <message>
      <source>correction from another talk</source>
      <translation>他の講演からの修正</translation>
    </message>
    <message>
      <source>label</source>
      <translation>ラベル</translation>
    </message>
    <message>
      <source>note</source>
      <translation>メモ</translation>
    </message>
    <message>
      <source>word link</source>
      <translation>語の対応</translation>
    </message>
    <message>
      <source>import corrected</source>
      <translation>修正済みデータの取り込み</translation>
    </message>
    <message>
      <source>undo</source>
      <translation>元に戻す</translation>
    </message>
    <message>
      <source>redo</source>
      <translation>やり直し</translation>
    </message>
    <message>
      <source>speaker's text</source>
      <translation>話者の転記</translation>
    </message>
    <message>
      <source>to do</source>
      <translation>未着手</translation>
    </message>
    <message>
      <source>in progress</source>
      <translation>作業中</translation>
    </message>
    <message>
      <source>corrected</source>
      <translation>修正済み</translation>
    </message>
    <message>
      <source>checked</source>
      <translation>検査済み</translation>
    </message>
    <message>
      <source>sent back</source>
      <translation>差し戻し</translation>
    </message>
    <message>
      <source>accepted</source>
      <translation>採用</translation>
    </message>
    <message>
      <source>variant</source>
      <translation>変種</translation>
    </message>
    <message>
      <source>rejected</source>
      <translation>却下</translation>
    </message>
    <message>
      <source>open</source>
      <translation>未判定</translation>
    </message>
    <message>
      <source>pair</source>
      <translation>訳語対</translation>
    </message>
    <message>
      <source>status</source>
      <translation>状態</translation>
    </message>
    <message>
      <source>assignee</source>
      <translation>担当者</translation>
    </message>
    <message>
      <source>offset</source>
      <translation>時計のずれ</translation>
    </message>
    <message>
      <source>interpreter</source>
      <translation>通訳者</translation>
    </message>
    <message>
      <source>sides swapped</source>
      <translation>話者と通訳者の入れ替え</translation>
    </message>
    <message>
      <source>metadata</source>
      <translation>メタデータ</translation>
    </message>
    <message>
      <source>omitted</source>
      <translation>訳抜け</translation>
    </message>
    <message>
      <source>added</source>
      <translation>付け足し</translation>
    </message>
    <message>
      <source>summary</source>
      <translation>要約</translation>
    </message>
    <message>
      <source>error</source>
      <translation>誤訳</translation>
    </message>
    <message>
      <source>reordering</source>
      <translation>順序の変更</translation>
    </message>
    <message>
      <source>not speech</source>
      <translation>発話以外</translation>
    </message>
    <message>
      <source>Together in {together} of the {rows} rows that have {term}.</source>
      <translation>「{term}」を含む{rows}行のうち{together}行で共起します。</translation>
    </message>
    <message>
      <source>Confirmed rows among them: {confirmed}.</source>
      <translation>うち確定した行：{confirmed}。</translation>
    </message>
    <message>
      <source>They sound alike.</source>
      <translation>発音が似ています。</translation>
    </message>
    <message>
      <source>Their parts translate each other.</source>
      <translation>構成要素が互いに訳語です。</translation>
    </message>
    <message>
      <source>Used in similar contexts (cosine {cosine}).</source>
      <translation>似た文脈で使われます（コサイン {cosine}）。</translation>
    </message>
    <message>
      <source>No row has both, so the examples are from different places.</source>
      <translation>両方を含む行がないため、用例は別々の箇所のものです。</translation>
    </message>
    <message>
      <source>Import a talk in two languages. Word pairs are found in its rows.</source>
      <translation>2言語の講演を取り込んでください。訳語対はその行から見つかります。</translation>
    </message>
    <message>
      <source>There is too little text: {words} words. Import more talks, or add text in both languages.</source>
      <translation>テキストが少なすぎます（{words}語）。講演を増やすか、両言語のテキストを追加してください。</translation>
    </message>
    <message>
      <source>No known word pair occurs in the text. Accept some pairs or import a glossary.</source>
      <translation>既知の訳語対がテキストに現れません。訳語対を採用するか、用語集を取り込んでください。</translation>
    </message>
    <message>
      <source>No likely pair is left that the dictionary lacks. More talks or more text will bring new ones.</source>
      <translation>辞書にない有望な訳語対は残っていません。講演やテキストを増やすと新しく見つかります。</translation>
    </message>
    <message>
      <source>one-to-one in order</source>
      <translation>先頭から1対1</translation>
    </message>
    <message>
      <source>sentence lengths only</source>
      <translation>文の長さのみ</translation>
    </message>
    <message>
      <source>words and lengths, no times</source>
      <translation>単語と長さ（時刻なし）</translation>
    </message>
    <message>
      <source>words, lengths and times</source>
      <translation>単語・長さ・時刻</translation>
    </message>
    <message>
      <source>all of those and a neural sentence encoder, which is an optional extra</source>
      <translation>上記すべてとニューラル文エンコーダー（追加インストールが必要）</translation>
    </message>
    <message>
      <source>centering together with aligned rows, parts of compounds and spelling</source>
      <translation>センタリングに、対応行・複合語の構成要素・つづりを併用</translation>
    </message>
    <message>
      <source>cosine after centering, which keeps hubs down</source>
      <translation>ハブを抑えるセンタリング後のコサイン</translation>
    </message>
    <message>
      <source>label propagation</source>
      <translation>ラベル伝播</translation>
    </message>
    <message>
      <source>plain cosine</source>
      <translation>単純なコサイン</translation>
    </message>
    <message>
      <source>times</source>
      <translation>時刻</translation>
    </message>
    <message>
      <source>speakers</source>
      <translation>話者名</translation>
    </message>
    <message>
      <source>labels</source>
      <translation>ラベル</translation>
    </message>
    <message>
      <source>notes</source>
      <translation>メモ</translation>
    </message>
    <message>
      <source>confirmations</source>
      <translation>確定の印</translation>
    </message>
    <message>
      <source>sentence ends inside a row</source>
      <translation>行内の文の区切り</translation>
    </message>
    <message>
      <source>control characters</source>
      <translation>制御文字</translation>
    </message>
    <message>
      <source>marks on estimated times</source>
      <translation>推定時刻の印</translation>
    </message>
    <message>
      <source>acceptances</source>
      <translation>未読のままの承認</translation>
    </message>
    <message>
      <source>word links</source>
      <translation>語の対応</translation>
    </message>
    <message>
      <source>bitext or Whisper JSON</source>
      <translation>対訳 JSON・Whisper JSON</translation>
    </message>
    <message>
      <source>TMX</source>
      <translation>TMX</translation>
    </message>
    <message>
      <source>ELAN</source>
      <translation>ELAN</translation>
    </message>
    <message>
      <source>Excel workbook</source>
      <translation>Excel ブック</translation>
    </message>
    <message>
      <source>links by unit id</source>
      <translation>単位 ID による対応表</translation>
    </message>
    <message>
      <source>tab-separated table</source>
      <translation>タブ区切りの表</translation>
    </message>
    <message>
      <source>comma-separated table</source>
      <translation>カンマ区切りの表</translation>
    </message>
    <message>
      <source>Praat TextGrid</source>
      <translation>Praat TextGrid</translation>
    </message>
    <message>
      <source>InterText</source>
      <translation>InterText</translation>
    </message>
    <message>
      <source>side-by-side page</source>
      <translation>対訳ページ</translation>
    </message>
    <message>
      <source>line-parallel text</source>
      <translation>行対応テキスト</translation>
    </message>
    <message>
      <source>EXMARaLDA</source>
      <translation>EXMARaLDA</translation>
    </message>
    <message>
      <source>TBX</source>
      <translation>TBX</translation>
    </message>
    <message>
      <source>WebVTT</source>
      <translation>WebVTT</translation>
    </message>
    <message>
      <source>SRT</source>
      <translation>SRT</translation>
    </message>
    <message>
      <source>YouTube SBV</source>
      <translation>YouTube SBV</translation>
    </message>
    <message>
      <source>ELITR</source>
      <translation>ELITR</translation>
    </message>
    <message>
      <source>Word</source>
      <translation>Word</translation>
    </message>
    <message>
      <source>CIAIR</source>
      <translation>CIAIR</translation>
    </message>
    <message>
      <source>hunalign ladder</source>
      <translation>hunalign ラダー</translation>
    </message>
    <message>
      <source>EDICT</source>
      <translation>EDICT</translation>
    </message>
    <message>
      <source>plain text</source>
      <translation>プレーンテキスト</translation>
    </message>
    <message>
      <source>These sentences have no times, so they cannot be played.</source>
      <translation>これらの文には時刻がないため再生できません。</translation>
    </message>
    <message>
      <source>There is no recording to play. Attach one in the Sound menu.</source>
      <translation>再生する録音がありません。「音声」メニューから添付してください。</translation>
    </message>
    <message>
      <source>No row is marked as doubtful.</source>
      <translation>要確認の印が付いた行はありません。</translation>
    </message>
    <message>
      <source>Every row of this talk is confirmed.</source>
      <translation>この講演の行はすべて確定しています。</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>ファイル(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Edit</source>
      <translation>編集(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;Row</source>
      <translation>行(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Sentence</source>
      <translation>文(&amp;S)</translation>
    </message>
    <message>
      <source>T&amp;alk</source>
      <translation>講演(&amp;A)</translation>
    </message>
    <message>
      <source>&amp;Go</source>
      <translation>移動(&amp;G)</translation>
    </message>
    <message>
      <source>S&amp;ound</source>
      <translation>音声(&amp;O)</translation>
    </message>
    <message>
      <source>&amp;Lexicon</source>
      <translation>訳語(&amp;L)</translation>
    </message>
    <message>
      <source>&amp;Team</source>
      <translation>チーム(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>表示(&amp;V)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>ヘルプ(&amp;H)</translation>
    </message>
    <message>
      <source>It is free, and is downloaded from {url}</source>
      <translation>無料で、{url} からダウンロードします。</translation>
    </message>
    <message>
      <source>{title} is in use. Realign the unconfirmed rows of earlier talks to profit from it.</source>
      <translation>{title} を使います。取り込み済みの講演に反映するには、未確定の行を再対応づけしてください。</translation>
    </message>
    <message>
      <source>Dictionary</source>
      <translation>辞書</translation>
    </message>
    <message>
      <source>Download</source>
      <translation>ダウンロード</translation>
    </message>
    <message>
      <source>The dictionary in use is {title}. A newer edition can take its place.</source>
      <translation>使用中の辞書は {title} です。新しい版に入れ替えられます。</translation>
    </message>
    <message>
      <source>The dictionary {name} is not installed, so alignments and word pairs are less accurate. You can also get it later, from the Lexicon menu.</source>
      <translation>辞書 {name} がないため、対応づけと訳語対の精度が下がります。後で「訳語」メニューから入手することもできます。</translation>
    </message>
    <message>
      <source>Use a downloaded file…</source>
      <translation>ダウンロード済みのファイルを使う…</translation>
    </message>
    <message>
      <source>These talks are in the project, but their files have changed: {talks}</source>
      <translation>次の講演はプロジェクトにありますが、ファイルが変更されています：{talks}</translation>
    </message>
    <message>
      <source>Replacing keeps rows, confirmations, labels and notes wherever the text still matches. To keep the old talk too, import the files under another name.</source>
      <translation>差し替えると、本文が一致する箇所の行・確定・ラベル・メモは引き継がれます。元の講演も残すには、別の名前で取り込んでください。</translation>
    </message>
    <message>
      <source>Open a project</source>
      <translation>プロジェクトを開く</translation>
    </message>
    <message>
      <source>Talks imported: {count}. In the project already: {known}.</source>
      <translation>取り込んだ講演：{count}件。取り込み済みだった講演：{known}件。</translation>
    </message>
    <message>
      <source>Import a glossary</source>
      <translation>用語集を取り込む</translation>
    </message>
    <message>
      <source>No pair has been accepted yet.</source>
      <translation>採用した訳語対はまだありません。</translation>
    </message>
    <message>
      <source>The project has no monolingual text.</source>
      <translation>このプロジェクトに単言語テキストはありません。</translation>
    </message>
    <message>
      <source>On speeches that it had not seen, the aligner left {before} moves before training and {after} after.</source>
      <translation>学習に使わなかった講演で残った移動の数は、学習前が{before}、学習後が{after}でした。</translation>
    </message>
    <message>
      <source>New pairs: {count}</source>
      <translation>新しい訳語対：{count}件</translation>
    </message>
    <message>
      <source>Export the glossary</source>
      <translation>用語集を書き出す</translation>
    </message>
    <message>
      <source>Add monolingual text</source>
      <translation>単言語テキストを追加</translation>
    </message>
    <message>
      <source>The project now uses the new weights.</source>
      <translation>このプロジェクトでは新しい重みを使います。</translation>
    </message>
    <message>
      <source>The new weights were not kept.</source>
      <translation>新しい重みは保存しませんでした。</translation>
    </message>
    <message>
      <source>Not every transcript was replaced.</source>
      <translation>差し替えられなかった転記があります。</translation>
    </message>
    <message>
      <source>The transcripts were replaced.</source>
      <translation>転記を差し替えました。</translation>
    </message>
    <message>
      <source>Replace the transcripts</source>
      <translation>転記を差し替える</translation>
    </message>
    <message>
      <source>Exported to {path}</source>
      <translation>{path} に書き出しました</translation>
    </message>
    <message>
      <source>Export talks</source>
      <translation>講演を書き出す</translation>
    </message>
    <message>
      <source>Remove monolingual text</source>
      <translation>単言語テキストを削除</translation>
    </message>
    <message>
      <source>This format cannot hold: {things}</source>
      <translation>この形式で保存できないもの：{things}</translation>
    </message>
    <message>
      <source>There is no sentence here.</source>
      <translation>ここには文がありません。</translation>
    </message>
    <message>
      <source>That would change a row that the filter hides. Show all rows first.</source>
      <translation>絞り込みで隠れている行が変更されるため、実行しません。先にすべての行を表示してください。</translation>
    </message>
    <message>
      <source>Those rows are confirmed, so they stay as they are.</source>
      <translation>確定した行は変更されません。</translation>
    </message>
    <message>
      <source>The rows changed meanwhile, so they were not realigned.</source>
      <translation>その間に行が変わったため、再対応づけは適用しませんでした。</translation>
    </message>
    <message>
      <source>Now pick the sentence on the other side that belongs with it.</source>
      <translation>次に、対応する反対側の文を選んでください。</translation>
    </message>
    <message>
      <source>Realigned. Sentences moved: {count}</source>
      <translation>再対応づけしました。動いた文：{count}</translation>
    </message>
    <message>
      <source>Realigning</source>
      <translation>再対応づけ中</translation>
    </message>
    <message>
      <source>Another copy took the place of {name} while it was open, as a sync program may do.</source>
      <translation>開いている間に、{name} が別のコピーで上書きされました。同期ソフトが原因かもしれません。</translation>
    </message>
    <message>
      <source>{name} has been removed, or replaced by a file that cannot take your work.</source>
      <translation>{name} が削除されたか、作業を統合できないファイルで上書きされました。</translation>
    </message>
    <message>
      <source>Your work has been merged with what that copy holds, so both are kept.</source>
      <translation>あなたの作業をそのコピーの内容と統合したので、どちらも残っています。</translation>
    </message>
    <message>
      <source>If you had just given a command, give it again.</source>
      <translation>操作の途中だった場合は、もう一度行ってください。</translation>
    </message>
    <message>
      <source>That project has no backup yet.</source>
      <translation>そのプロジェクトのバックアップはまだありません。</translation>
    </message>
    <message>
      <source>No backup was made. {cause}</source>
      <translation>バックアップを作れませんでした。{cause}</translation>
    </message>
    <message>
      <source>Save a copy</source>
      <translation>コピーを保存</translation>
    </message>
    <message>
      <source>Where both had work in the same talk, yours is now a version of its own: {talks}</source>
      <translation>両方に作業があった講演では、あなたの作業は別の版になりました：{talks}</translation>
    </message>
    <message>
      <source>Decisions that conflict: {count}</source>
      <translation>競合している判定：{count}</translation>
    </message>
    <message>
      <source>copy</source>
      <translation>コピー</translation>
    </message>
    <message>
      <source>A copy was saved as {path}</source>
      <translation>コピーを {path} に保存しました</translation>
    </message>
    <message>
      <source>Your work is now in {path}</source>
      <translation>あなたの作業は {path} に保存しました。</translation>
    </message>
    <message>
      <source>Restore a backup</source>
      <translation>バックアップから復元</translation>
    </message>
    <message>
      <source>Go on in a copy elsewhere…</source>
      <translation>別の場所のコピーで続ける…</translation>
    </message>
    <message>
      <source>Bringing your work back into the project…</source>
      <translation>作業をプロジェクトに戻しています…</translation>
    </message>
    <message>
      <source>Backing up</source>
      <translation>バックアップ中</translation>
    </message>
    <message>
      <source>There is no sentence here to move.</source>
      <translation>ここには移動できる文がありません。</translation>
    </message>
    <message>
      <source>Sentences deleted: {count}. Undo brings them back.</source>
      <translation>{count}文を削除しました。「元に戻す」で戻せます。</translation>
    </message>
    <message>
      <source>Edit the sentence</source>
      <translation>文を編集</translation>
    </message>
    <message>
      <source>Type a missing sentence</source>
      <translation>抜けている文を入力</translation>
    </message>
    <message>
      <source>Select sentences on one side to delete them.</source>
      <translation>削除するには、片側の文を選択してください。</translation>
    </message>
    <message>
      <source>Label</source>
      <translation>ラベル</translation>
    </message>
    <message>
      <source>take off</source>
      <translation>外す</translation>
    </message>
    <message>
      <source>extend to all</source>
      <translation>全体に広げる</translation>
    </message>
    <message>
      <source>new label</source>
      <translation>新しいラベル</translation>
    </message>
    <message>
      <source>Note</source>
      <translation>メモ</translation>
    </message>
    <message>
      <source>Note:</source>
      <translation>メモ：</translation>
    </message>
    <message>
      <source>Speed: {share}</source>
      <translation>速度：{share}</translation>
    </message>
    <message>
      <source>The loop is on.</source>
      <translation>繰り返しはオンです。</translation>
    </message>
    <message>
      <source>The loop is off.</source>
      <translation>繰り返しはオフです。</translation>
    </message>
    <message>
      <source>Recordings</source>
      <translation>録音</translation>
    </message>
    <message>
      <source>Clock offset</source>
      <translation>時計のずれ</translation>
    </message>
    <message>
      <source>The recording is no longer at {path}.</source>
      <translation>録音が {path} に見つかりません。</translation>
    </message>
    <message>
      <source>Find it…</source>
      <translation>場所を指定…</translation>
    </message>
    <message>
      <source>Find {name}</source>
      <translation>{name} の場所を指定</translation>
    </message>
    <message>
      <source>Rename the talk</source>
      <translation>講演の名前の変更</translation>
    </message>
    <message>
      <source>Talk name:</source>
      <translation>講演名：</translation>
    </message>
    <message>
      <source>No talk has been removed.</source>
      <translation>削除した講演はありません。</translation>
    </message>
    <message>
      <source>{talk}: sentences reworded: {reworded}; retimed: {retimed}</source>
      <translation>{talk}：本文が変わった文 {reworded}、時刻が変わった文 {retimed}</translation>
    </message>
    <message>
      <source>The transcript was replaced, but not all work carried over. One undo takes back each side.</source>
      <translation>転記を差し替えましたが、引き継げなかった作業があります。「元に戻す」1 回で片側ずつ取り消せます。</translation>
    </message>
    <message>
      <source>The transcript was replaced, and all work carried over.</source>
      <translation>転記を差し替え、作業をすべて引き継ぎました。</translation>
    </message>
    <message>
      <source>{talk}: the rows with these numbers changed, and must be confirmed again: {rows}</source>
      <translation>{talk}：内容が変わり、確定し直す必要がある行：{rows}</translation>
    </message>
    <message>
      <source>{talk}: {what} is lost, since its words are gone: {words}</source>
      <translation>{talk}：対象の語がなくなったため、{what} は失われました：{words}</translation>
    </message>
    <message>
      <source>{talk}: the file's wording took the place of this correction: {text}</source>
      <translation>{talk}：次の修正はファイルの本文で上書きされました：{text}</translation>
    </message>
    <message>
      <source>Speaker and interpreter have changed places, and so have omissions and additions.</source>
      <translation>話者と通訳者を入れ替えました。訳抜けと付け足しも入れ替わります。</translation>
    </message>
    <message>
      <source>Removed: {talks}. Undo brings it back.</source>
      <translation>{talks} を削除しました。「元に戻す」で戻せます。</translation>
    </message>
    <message>
      <source>{count} of {rows} rows confirmed</source>
      <translation>{rows}行中{count}行を確定</translation>
    </message>
    <message>
      <source>Restore a removed talk</source>
      <translation>削除した講演を戻す</translation>
    </message>
    <message>
      <source>The talk has these transcripts already.</source>
      <translation>この講演の転記は、すでにこのファイルと同じです。</translation>
    </message>
    <message>
      <source>Who interprets this talk? The report sums up each interpreter's talks.</source>
      <translation>この講演の通訳者は誰ですか。レポートは通訳者ごとに集計します。</translation>
    </message>
    <message>
      <source>No decisions conflict.</source>
      <translation>競合している判定はありません。</translation>
    </message>
    <message>
      <source>Follow the talk's progress</source>
      <translation>進み具合に合わせる</translation>
    </message>
    <message>
      <source>Hand out talks</source>
      <translation>講演を配布</translation>
    </message>
    <message>
      <source>Talks added: {count}</source>
      <translation>追加した講演：{count}</translation>
    </message>
    <message>
      <source>Talks brought up to date: {count}</source>
      <translation>更新した講演：{count}</translation>
    </message>
    <message>
      <source>Kept beside another version: {count}</source>
      <translation>別の版として残した講演：{count}</translation>
    </message>
    <message>
      <source>Merge projects</source>
      <translation>プロジェクトを統合</translation>
    </message>
    <message>
      <source>Assignee</source>
      <translation>担当者</translation>
    </message>
    <message>
      <source>Who corrects this talk?</source>
      <translation>この講演の担当者は誰ですか。</translation>
    </message>
    <message>
      <source>Interpreter</source>
      <translation>通訳者</translation>
    </message>
    <message>
      <source>Took over corrections to a transcript: {talks}</source>
      <translation>転記の修正が反映された講演：{talks}</translation>
    </message>
    <message>
      <source>Status</source>
      <translation>状態</translation>
    </message>
    <message>
      <source>{talk}: rows that keep their words and stay confirmed: {count}</source>
      <translation>{talk}：本文が変わらず、確定のままの行 {count}</translation>
    </message>
    <message>
      <source>Also changed in: {talks}</source>
      <translation>次の講演にも反映しました：{talks}</translation>
    </message>
    <message>
      <source>The talks of a speech share the speaker's transcript, so this also changes confirmed rows in:</source>
      <translation>同じ発話の講演は話者の転記を共有しているため、次の講演の確定済みの行も変わります。</translation>
    </message>
    <message>
      <source>{talk}: rows that must be confirmed again: {count}</source>
      <translation>{talk}：確定し直す必要がある行 {count}</translation>
    </message>
    <message>
      <source>Other talks of this speech</source>
      <translation>同じ発話の他の講演</translation>
    </message>
    <message>
      <source>Change them too</source>
      <translation>あわせて変更</translation>
    </message>
    <message>
      <source>In this talk, ask again only if a confirmation would be lost</source>
      <translation>この講演では、確定が外れる場合だけ確認する</translation>
    </message>
    <message>
      <source>and {count} more</source>
      <translation>ほか {count} 件</translation>
    </message>
    <message>
      <source>Which wording holds?</source>
      <translation>どの本文を採りますか</translation>
    </message>
    <message>
      <source>Which decision holds?</source>
      <translation>どの判定を採りますか</translation>
    </message>
    <message>
      <source>yes</source>
      <translation>はい</translation>
    </message>
    <message>
      <source>no</source>
      <translation>いいえ</translation>
    </message>
    <message>
      <source>, </source>
      <translation>、</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>書き出す…</translation>
    </message>
    <message>
      <source>Format</source>
      <translation>形式</translation>
    </message>
    <message>
      <source>Strip transcription tags</source>
      <translation>転記タグを取り除く</translation>
    </message>
    <message>
      <source>Confirmed rows only</source>
      <translation>確定した行のみ</translation>
    </message>
    <message>
      <source>This talk</source>
      <translation>この講演</translation>
    </message>
    <message>
      <source>All talks</source>
      <translation>すべての講演</translation>
    </message>
    <message>
      <source>This format holds everything.</source>
      <translation>この形式ではすべて保存できます。</translation>
    </message>
    <message>
      <source>This talk, in the version that is open</source>
      <translation>この講演（開いている版）</translation>
    </message>
    <message>
      <source>All talks, each in the version that counts (★)</source>
      <translation>すべての講演（集計に使う版 ★）</translation>
    </message>
    <message>
      <source>All versions of all talks</source>
      <translation>すべての講演のすべての版</translation>
    </message>
    <message>
      <source>Hand out…</source>
      <translation>配布…</translation>
    </message>
    <message>
      <source>The selected talks go into a project file of their own. Merge it when it comes back.</source>
      <translation>選択した講演を別のプロジェクトファイルにします。戻ってきたら統合してください。</translation>
    </message>
    <message>
      <source>Talk</source>
      <translation>講演</translation>
    </message>
    <message>
      <source>Folder</source>
      <translation>フォルダー</translation>
    </message>
    <message>
      <source>A folder of transcripts, which are paired by their names</source>
      <translation>転記のフォルダー（ファイル名で組にします）</translation>
    </message>
    <message>
      <source>Swap all sides</source>
      <translation>すべての左右を入れ替え</translation>
    </message>
    <message>
      <source>Pair with another speaker's file…</source>
      <translation>別の話者ファイルと組にする…</translation>
    </message>
    <message>
      <source>Speaker</source>
      <translation>話者</translation>
    </message>
    <message>
      <source>Choose…</source>
      <translation>選択…</translation>
    </message>
    <message>
      <source>No other side was found</source>
      <translation>相手のファイルが見つかりません</translation>
    </message>
    <message>
      <source>Choose a transcript</source>
      <translation>転記を選択</translation>
    </message>
    <message>
      <source>Nothing in these files shows who is the speaker. The speaker speaks:</source>
      <translation>どちらが話者か、ファイルからは分かりません。話者の言語：</translation>
    </message>
    <message>
      <source>Cannot be read</source>
      <translation>読み込めません</translation>
    </message>
    <message>
      <source>{language}, sentences: {count}</source>
      <translation>{language}、{count}文</translation>
    </message>
    <message>
      <source>The speaker's transcript, or a file with both sides</source>
      <translation>話者の転記、または両方を含むファイル</translation>
    </message>
    <message>
      <source>Empty if one file has both sides</source>
      <translation>1つのファイルに両方あれば空欄</translation>
    </message>
    <message>
      <source>Tiers or columns</source>
      <translation>注釈層・列</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>プレビュー</translation>
    </message>
    <message>
      <source>From the file names</source>
      <translation>ファイル名から付けます</translation>
    </message>
    <message>
      <source>{name} (a guess)</source>
      <translation>{name}（推測）</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>すべてのファイル</translation>
    </message>
    <message>
      <source>Import talks</source>
      <translation>講演を取り込む</translation>
    </message>
    <message>
      <source>Import</source>
      <translation>取り込む</translation>
    </message>
    <message>
      <source>One talk</source>
      <translation>1つの講演</translation>
    </message>
    <message>
      <source>A folder of talks</source>
      <translation>フォルダー内の講演</translation>
    </message>
    <message>
      <source>Encoding:</source>
      <translation>文字コード：</translation>
    </message>
    <message>
      <source>Warnings</source>
      <translation>警告</translation>
    </message>
    <message>
      <source>Method</source>
      <translation>手法</translation>
    </message>
    <message>
      <source>Keep the files' own lines or units as sentences</source>
      <translation>ファイルの行・単位をそのまま文にする</translation>
    </message>
    <message>
      <source>The files' links are finished work</source>
      <translation>ファイルの対応は修正済み</translation>
    </message>
    <message>
      <source>Project:</source>
      <translation>プロジェクト：</translation>
    </message>
    <message>
      <source>A new or existing project file</source>
      <translation>新規または既存のプロジェクトファイル</translation>
    </message>
    <message>
      <source>Languages:</source>
      <translation>言語：</translation>
    </message>
    <message>
      <source>For another language, type its code, such as de.</source>
      <translation>他の言語は de などのコードを入力してください。</translation>
    </message>
    <message>
      <source>Talks: {count}. Files left over: {left}.</source>
      <translation>講演：{count}件。残ったファイル：{left}件。</translation>
    </message>
    <message>
      <source>Detect</source>
      <translation>自動判定</translation>
    </message>
    <message>
      <source>Automatic: timed where there are times, else lexical</source>
      <translation>自動（時刻があれば timed、なければ lexical）</translation>
    </message>
    <message>
      <source>Reading</source>
      <translation>読み込み中</translation>
    </message>
    <message>
      <source>Tick the tiers or columns that make up each side.</source>
      <translation>それぞれの側の注釈層・列にチェックを入れてください。</translation>
    </message>
    <message>
      <source>The file has links, which are kept.</source>
      <translation>ファイルにある対応をそのまま使います。</translation>
    </message>
    <message>
      <source>Select each term in the text, or type it.</source>
      <translation>用語を本文から選択するか、入力してください。</translation>
    </message>
    <message>
      <source>Choose</source>
      <translation>選択</translation>
    </message>
    <message>
      <source>Type to search</source>
      <translation>入力して検索</translation>
    </message>
    <message>
      <source>Replace all</source>
      <translation>すべて置換</translation>
    </message>
    <message>
      <source>Changes</source>
      <translation>変更内容</translation>
    </message>
    <message>
      <source>Sentences that will change: {count}. Undo takes it back, talk by talk.</source>
      <translation>{count} 文が変わります。講演ごとに「元に戻す」で取り消せます。</translation>
    </message>
    <message>
      <source>Row</source>
      <translation>行</translation>
    </message>
    <message>
      <source>Now</source>
      <translation>置換前</translation>
    </message>
    <message>
      <source>Afterwards</source>
      <translation>置換後</translation>
    </message>
    <message>
      <source>A sentence of the speaker's is listed once, and changes in all talks of its speech.</source>
      <translation>話者の文は1回だけ表示しますが、同じ発話のすべての講演で変わります。</translation>
    </message>
    <message>
      <source>Left alone, since nothing of them would stay: {count}</source>
      <translation>空になるため変更しなかった文：{count}</translation>
    </message>
    <message>
      <source>Rows, confirmations, labels and notes of {talk} carry over wherever the text still matches. The speaker's transcript is replaced in all talks of the speech.</source>
      <translation>{talk} の行・確定・ラベル・メモは、本文が一致する箇所で引き継がれます。話者の転記は、同じ発話のすべての講演で差し替わります。</translation>
    </message>
    <message>
      <source>A corrected file; empty to leave this side alone</source>
      <translation>修正済みのファイル（この側を変えないなら空欄）</translation>
    </message>
    <message>
      <source>Replace a transcript</source>
      <translation>転記の差し替え</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>置換</translation>
    </message>
    <message>
      <source>A pause counts as work for up to</source>
      <translation>無操作を作業時間に数える上限</translation>
    </message>
    <message>
      <source>Starting…</source>
      <translation>準備中…</translation>
    </message>
    <message>
      <source>Effort report</source>
      <translation>作業量レポート</translation>
    </message>
    <message>
      <source>Export the raw log…</source>
      <translation>編集ログを書き出す…</translation>
    </message>
    <message>
      <source>The limit is stored in the project, and holds for all of its reports.</source>
      <translation>この上限はプロジェクトに保存され、すべてのレポートに使われます。</translation>
    </message>
    <message>
      <source>Compare aligners</source>
      <translation>アライナーを比較</translation>
    </message>
    <message>
      <source>Add another tool's folder…</source>
      <translation>他のツールの出力フォルダーを追加…</translation>
    </message>
    <message>
      <source>Copy the table</source>
      <translation>表をコピー</translation>
    </message>
    <message>
      <source>The work that each aligner would have left in the project's corrected talks.</source>
      <translation>修正済みの講演について、各アライナーなら残ったはずの作業量です。</translation>
    </message>
    <message>
      <source>From</source>
      <translation>開始日</translation>
    </message>
    <message>
      <source>Until</source>
      <translation>終了日</translation>
    </message>
    <message>
      <source>Web page</source>
      <translation>ウェブページ</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>本文</translation>
    </message>
    <message>
      <source>Times:</source>
      <translation>時刻：</translation>
    </message>
    <message>
      <source>Cut at the cursor</source>
      <translation>カーソル位置で切る</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>≈ marks an estimate: the transcript has no time there.</source>
      <translation>≈ は推定値です。書き起こしには、この位置の時刻がありません。</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>開始</translation>
    </message>
    <message>
      <source>End</source>
      <translation>終了</translation>
    </message>
    <message>
      <source>WAV, FLAC, MP3 or a video</source>
      <translation>WAV・FLAC・MP3・動画</translation>
    </message>
    <message>
      <source>The interpreter's clock less the speaker's; 0 if they share one. To set it by ear, find a row with a sound that both recordings caught, and press the arrow keys until both ears hear it at once.</source>
      <translation>通訳者の時計から話者の時計を引いた値です。同じ時計なら0です。耳で合わせるには、両方の録音に同じ音が入っている行を選び、左右で同時に聞こえるまで矢印キーを押します。</translation>
    </message>
    <message>
      <source>Attach</source>
      <translation>添付</translation>
    </message>
    <message>
      <source>One stereo file, with the speaker on the left…</source>
      <translation>ステレオファイル1つ（左が話者）…</translation>
    </message>
    <message>
      <source>The two transcripts share one clock</source>
      <translation>2つの転記は同じ時計を使っている</translation>
    </message>
    <message>
      <source>Set</source>
      <translation>設定</translation>
    </message>
    <message>
      <source>Listen</source>
      <translation>聞く</translation>
    </message>
    <message>
      <source>Audio track</source>
      <translation>音声トラック</translation>
    </message>
    <message>
      <source>Both channels</source>
      <translation>両チャンネル</translation>
    </message>
    <message>
      <source>Left channel</source>
      <translation>左チャンネル</translation>
    </message>
    <message>
      <source>Right channel</source>
      <translation>右チャンネル</translation>
    </message>
    <message>
      <source>Channel</source>
      <translation>チャンネル</translation>
    </message>
    <message>
      <source>The transcript's 0:00 is at</source>
      <translation>転記の 0:00 の位置</translation>
    </message>
    <message>
      <source>It is not known</source>
      <translation>不明にする</translation>
    </message>
    <message>
      <source>Choose a recording</source>
      <translation>録音を選択</translation>
    </message>
    <message>
      <source>The speaker's recording serves all talks of this speech.</source>
      <translation>話者の録音は、同じ発話のすべての講演で使われます。</translation>
    </message>
    <message>
      <source>Track {number}</source>
      <translation>トラック {number}</translation>
    </message>
    <message>
      <source>Keys</source>
      <translation>キー</translation>
    </message>
    <message>
      <source>Change the key…</source>
      <translation>キーを変更…</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>閉じる</translation>
    </message>
    <message>
      <source>Reset all</source>
      <translation>すべて初期化</translation>
    </message>
    <message>
      <source>Press the new key. With none, the action has no key.</source>
      <translation>新しいキーを押してください。空欄ならキーなしになります。</translation>
    </message>
    <message>
      <source>The arrow keys move the cursor. With Shift they select sentences, and across the sides whole rows.</source>
      <translation>矢印キーでカーソルを動かします。Shift を押しながらだと文を選択し、左右にまたがると行全体を選択します。</translation>
    </message>
    <message>
      <source>That key moves the cursor.</source>
      <translation>そのキーはカーソルの移動に使います。</translation>
    </message>
    <message>
      <source>“{action}” will lose this key.</source>
      <translation>「{action}」からこのキーが外れます。</translation>
    </message>
    <message>
      <source>There is nothing to undo.</source>
      <translation>元に戻す操作はありません。</translation>
    </message>
    <message>
      <source>There is nothing to redo.</source>
      <translation>やり直す操作はありません。</translation>
    </message>
    <message>
      <source>Undid: {edit}</source>
      <translation>元に戻しました：{edit}</translation>
    </message>
    <message>
      <source>Redid: {edit}</source>
      <translation>やり直しました：{edit}</translation>
    </message>
    <message>
      <source>No such alternative is shown.</source>
      <translation>その候補は表示されていません。</translation>
    </message>
    <message>
      <source>Key {number} · {share} likely · row {rows}</source>
      <translation>キー {number}・確率 {share}・{rows}行目</translation>
    </message>
    <message>
      <source>This row is confirmed.</source>
      <translation>この行は確定しています。</translation>
    </message>
    <message>
      <source>No other alignment is likely.</source>
      <translation>他に有力な対応はありません。</translation>
    </message>
    <message>
      <source>Progress of the search for word pairs</source>
      <translation>訳語対の抽出の進み具合</translation>
    </message>
    <message>
      <source>Looking for pairs</source>
      <translation>訳語対を抽出中</translation>
    </message>
    <message>
      <source>Stopped</source>
      <translation>停止中</translation>
    </message>
    <message>
      <source>The search failed</source>
      <translation>抽出に失敗しました</translation>
    </message>
    <message>
      <source>Up to date</source>
      <translation>最新です</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>キャンセル</translation>
    </message>
    <message>
      <source>Find pairs</source>
      <translation>抽出</translation>
    </message>
    <message>
      <source>Replace with</source>
      <translation>置換後の文字列</translation>
    </message>
    <message>
      <source>Regular expression</source>
      <translation>正規表現</translation>
    </message>
    <message>
      <source>Whole words</source>
      <translation>単語単位</translation>
    </message>
    <message>
      <source>Case</source>
      <translation>大文字と小文字</translation>
    </message>
    <message>
      <source>Side</source>
      <translation>対象の側</translation>
    </message>
    <message>
      <source>Hits</source>
      <translation>一致箇所</translation>
    </message>
    <message>
      <source>Hits: {count}; the first {shown} are shown</source>
      <translation>一致：{count}件（最初の{shown}件を表示）</translation>
    </message>
    <message>
      <source>Match case when replacing</source>
      <translation>大文字・小文字は置換時だけ区別</translation>
    </message>
    <message>
      <source>Match case</source>
      <translation>大文字・小文字を区別する</translation>
    </message>
    <message>
      <source>Ignore case</source>
      <translation>大文字・小文字を区別しない</translation>
    </message>
    <message>
      <source>Found</source>
      <translation>一致した文</translation>
    </message>
    <message>
      <source>Other side of the row</source>
      <translation>同じ行の反対側</translation>
    </message>
    <message>
      <source>Nothing would change. Replacing matches case, and spares notes and tags.</source>
      <translation>変わる文はありません。置換は大文字と小文字を区別し、メモは変えず、タグも壊しません。</translation>
    </message>
    <message>
      <source>Sentences changed: {count}.</source>
      <translation>{count}文を変更しました。</translation>
    </message>
    <message>
      <source>Both sides</source>
      <translation>両側</translation>
    </message>
    <message>
      <source>Hits: {count}</source>
      <translation>一致：{count}件</translation>
    </message>
    <message>
      <source>The project has no other interpretation of this speech.</source>
      <translation>この講演の他の通訳はプロジェクトにありません。</translation>
    </message>
    <message>
      <source>The speaker says nothing in this row.</source>
      <translation>この行に話者の発話はありません。</translation>
    </message>
    <message>
      <source>— omitted —</source>
      <translation>— 訳抜け —</translation>
    </message>
    <message>
      <source>This row</source>
      <translation>この行</translation>
    </message>
    <message>
      <source>Queue</source>
      <translation>未判定</translation>
    </message>
    <message>
      <source>Kept</source>
      <translation>採用</translation>
    </message>
    <message>
      <source>Rejected</source>
      <translation>却下</translation>
    </message>
    <message>
      <source>No suggestions for the words of this row.</source>
      <translation>この行の語についての候補はありません。</translation>
    </message>
    <message>
      <source>No suggestions are waiting.</source>
      <translation>未判定の候補はありません。</translation>
    </message>
    <message>
      <source>Pairs that you accept are listed here. The aligner and the extractor both use them.</source>
      <translation>採用した訳語対がここに並びます。対応づけと抽出の両方に使われます。</translation>
    </message>
    <message>
      <source>Pairs that you reject are listed here, and are never suggested again.</source>
      <translation>却下した訳語対がここに並びます。二度と提案されません。</translation>
    </message>
    <message>
      <source>Lists</source>
      <translation>リスト</translation>
    </message>
    <message>
      <source>There is no decision to take back.</source>
      <translation>取り消す判定はありません。</translation>
    </message>
    <message>
      <source>Edit the pair</source>
      <translation>訳語対を編集</translation>
    </message>
    <message>
      <source>Both sides of this talk are in one language.</source>
      <translation>この講演は両側が同じ言語です。</translation>
    </message>
    <message>
      <source>Make a pair</source>
      <translation>訳語対を作る</translation>
    </message>
    <message>
      <source>No pair is selected.</source>
      <translation>訳語対が選択されていません。</translation>
    </message>
    <message>
      <source>That is decided already.</source>
      <translation>すでにそう判定されています。</translation>
    </message>
    <message>
      <source>Evidence and examples</source>
      <translation>根拠と用例</translation>
    </message>
    <message>
      <source>This pair has no example row.</source>
      <translation>この訳語対には用例の行がありません。</translation>
    </message>
    <message>
      <source>Recent projects</source>
      <translation>最近のプロジェクト</translation>
    </message>
    <message>
      <source>Align a speech with its interpretation, correct the rows, and count the work.</source>
      <translation>講演とその通訳を対応づけ、行を修正し、作業量を数えます。</translation>
    </message>
    <message>
      <source>Drop transcripts, a folder of them, or a project here</source>
      <translation>転記・そのフォルダー・プロジェクトをここにドロップ</translation>
    </message>
    <message>
      <source>added {count}</source>
      <translation>追加 {count}</translation>
    </message>
    <message>
      <source>moved {count}</source>
      <translation>移動 {count}</translation>
    </message>
    <message>
      <source>saved</source>
      <translation>保存済み</translation>
    </message>
    <message>
      <source>automatic {count}</source>
      <translation>自動 {count}</translation>
    </message>
    <message>
      <source>{count} accepted unread</source>
      <translation>未読のまま承認 {count}</translation>
    </message>
    <message>
      <source>moves left: about {count}</source>
      <translation>残り約{count}手</translation>
    </message>
    <message>
      <source>This version counts for progress, exports and measures.</source>
      <translation>進捗・書き出し・集計には、この版を使います。</translation>
    </message>
    <message>
      <source>Another version of this talk counts.</source>
      <translation>集計には、この講演の別の版を使います。</translation>
    </message>
    <message>
      <source>Go to a talk</source>
      <translation>講演へ移動</translation>
    </message>
    <message>
      <source>shifted by the median lag</source>
      <translation>遅れの中央値だけずらして表示</translation>
    </message>
    <message>
      <source>The recording has moved. Play a row to find it.</source>
      <translation>録音が移動されています。行を再生すると場所を指定できます。</translation>
    </message>
    <message>
      <source>This talk has no times.</source>
      <translation>この講演には時刻がありません。</translation>
    </message>
    <message>
      <source>Differences left: {count} · moves apart: {moves}</source>
      <translation>残りの相違：{count}・最小移動数：{moves}</translation>
    </message>
    <message>
      <source>{name} has these rows instead:</source>
      <translation>{name} では次の行になっています：</translation>
    </message>
    <message>
      <source>No difference is left.</source>
      <translation>相違は残っていません。</translation>
    </message>
    <message>
      <source>No difference is left in this row.</source>
      <translation>この行に相違は残っていません。</translation>
    </message>
    <message>
      <source>This is somebody else's version, so it is kept. Your decisions go into a new one, {name}.</source>
      <translation>これは他の人の版なので、そのまま残します。裁定は新しい版「{name}」に記録します。</translation>
    </message>
    <message>
      <source>Compare with</source>
      <translation>比較する相手</translation>
    </message>
    <message>
      <source>The other alignment's rows</source>
      <translation>相手の対応の行</translation>
    </message>
    <message>
      <source>Start the new version</source>
      <translation>新しい版を作る</translation>
    </message>
    <message>
      <source>Something went wrong. Every edit that you saw on screen is saved.</source>
      <translation>問題が起きました。画面に表示された編集はすべて保存されています。</translation>
    </message>
    <message>
      <source>hubalign is under the MIT licence.</source>
      <translation>hubalign は MIT ライセンスで提供されます。</translation>
    </message>
    <message>
      <source>Japanese is analysed with UniDic, by the UniDic Consortium. The window is made with Qt, under the LGPL.</source>
      <translation>日本語の解析には UniDic コンソーシアムの UniDic を、画面には LGPL の Qt を使っています。</translation>
    </message>
    <message>
      <source>What is your name? It is stored with each edit, and shown in effort reports.</source>
      <translation>お名前を入力してください。編集ごとに記録され、作業量レポートに表示されます。</translation>
    </message>
    <message>
      <source>Each edit is stored with a name, so give yours first.</source>
      <translation>編集には名前を記録します。先に名前を入力してください。</translation>
    </message>
    <message>
      <source>Annotator</source>
      <translation>作業者</translation>
    </message>
    <message>
      <source>Another program is writing to the project. Try again in a moment.</source>
      <translation>別のプログラムがプロジェクトに書き込み中です。少し待ってからやり直してください。</translation>
    </message>
    <message>
      <source>Opening the project…</source>
      <translation>プロジェクトを開いています…</translation>
    </message>
    <message>
      <source>Another program is writing to the project. The talk opens when it has finished.</source>
      <translation>別のプログラムがプロジェクトに書き込み中です。終わりしだい講演を開きます。</translation>
    </message>
    <message>
      <source>Sound cannot be played: no audio device was found.</source>
      <translation>再生できません。音声デバイスが見つかりません。</translation>
    </message>
    <message>
      <source>Sound cannot be played: the audio device refused it.</source>
      <translation>再生できません。音声デバイスが受け付けませんでした。</translation>
    </message>
    <message>
      <source>Any status</source>
      <translation>すべての状態</translation>
    </message>
    <message>
      <source>Not confirmed</source>
      <translation>未確定</translation>
    </message>
    <message>
      <source>Confirmed</source>
      <translation>確定済み</translation>
    </message>
    <message>
      <source>Accepted unread</source>
      <translation>未読のまま承認</translation>
    </message>
    <message>
      <source>Omissions</source>
      <translation>訳抜け</translation>
    </message>
    <message>
      <source>Additions</source>
      <translation>付け足し</translation>
    </message>
    <message>
      <source>With a note</source>
      <translation>メモあり</translation>
    </message>
    <message>
      <source>Confidence</source>
      <translation>確信度</translation>
    </message>
    <message>
      <source>Confidence below {share}</source>
      <translation>確信度 {share} 未満</translation>
    </message>
    <message>
      <source>Rows found: {count}</source>
      <translation>該当する行：{count}</translation>
    </message>
    <message>
      <source>Any label</source>
      <translation>すべてのラベル</translation>
    </message>
    <message>
      <source>Any confidence</source>
      <translation>すべての確信度</translation>
    </message>
    <message>
      <source>Show all</source>
      <translation>すべて表示</translation>
    </message>
    <message>
      <source>The clock offset is not known, so each lag is given from the talk's median.</source>
      <translation>時計のずれが不明なため、遅れは講演の中央値からの差で示します。</translation>
    </message>
    <message>
      <source>The aligner is {share} sure of this row</source>
      <translation>この行の確信度は {share} です</translation>
    </message>
    <message>
      <source>Seconds from the speaker's start to the interpreter's.</source>
      <translation>話者の開始から通訳者の開始までの秒数です。</translation>
    </message>
    <message>
      <source>Accepted by a rule. Nobody has read this row, so it is not confirmed.</source>
      <translation>規則で承認された行です。誰も読んでいないため、確定ではありません。</translation>
    </message>
    <message>
      <source>Lag</source>
      <translation>遅れ</translation>
    </message>
    <message>
      <source>Rel. lag</source>
      <translation>相対遅れ</translation>
    </message>
    <message>
      <source>— not speech —</source>
      <translation>— 発話以外 —</translation>
    </message>
    <message>
      <source>— added —</source>
      <translation>— 付け足し —</translation>
    </message>
    <message>
      <source>{label} (part)</source>
      <translation>{label}（一部）</translation>
    </message>
    <message>
      <source>Alignment</source>
      <translation>対応表</translation>
    </message>
    <message>
      <source>Japanese</source>
      <translation>日本語</translation>
    </message>
    <message>
      <source>English</source>
      <translation>英語</translation>
    </message>
    <message>
      <source>unknown language</source>
      <translation>不明な言語</translation>
    </message>
    <message>
      <source>Only an omission and an addition that stand together can be swapped.</source>
      <translation>入れ替えられるのは、隣り合う訳抜けと付け足しだけです。</translation>
    </message>
    <message>
      <source>There is no sentence below to add.</source>
      <translation>下に追加できる文がありません。</translation>
    </message>
    <message>
      <source>There is no sentence above to add.</source>
      <translation>上に追加できる文がありません。</translation>
    </message>
    <message>
      <source>The sentence is in that row already.</source>
      <translation>その文はすでにその行にあります。</translation>
    </message>
    <message>
      <source>There is no row there to merge with.</source>
      <translation>そちらには結合できる行がありません。</translation>
    </message>
    <message>
      <source>No row changed.</source>
      <translation>変わった行はありません。</translation>
    </message>
    <message>
      <source>That is confirmed already.</source>
      <translation>すでに確定しています。</translation>
    </message>
    <message>
      <source>That is not confirmed.</source>
      <translation>確定していません。</translation>
    </message>
    <message>
      <source>That would leave the row as it is.</source>
      <translation>その操作では行は変わりません。</translation>
    </message>
    <message>
      <source>Nothing changed.</source>
      <translation>変更はありません。</translation>
    </message>
    <message>
      <source>Put the cursor inside the text to cut it there.</source>
      <translation>切る位置（本文の途中）にカーソルを置いてください。</translation>
    </message>
    <message>
      <source>There is no sentence below to join.</source>
      <translation>下につなげる文がありません。</translation>
    </message>
    <message>
      <source>A talk needs at least one sentence.</source>
      <translation>講演には少なくとも1文が必要です。</translation>
    </message>
    <message>
      <source>That sentence has since been corrected in another talk. Undo that first.</source>
      <translation>その文は、その後に別の講演で修正されています。先にそちらを取り消してください。</translation>
    </message>
    <message>
      <source>That hit is in a note, and replacing leaves notes alone.</source>
      <translation>この箇所はメモの中にあります。メモは置換しません。</translation>
    </message>
    <message>
      <source>That sentence has changed. Search again.</source>
      <translation>その文は変更されています。検索し直してください。</translation>
    </message>
    <message>
      <source>That hit was left alone, since its case differs. Choose “Ignore case” to replace it.</source>
      <translation>大文字と小文字が異なるため、置換しませんでした。置換するには「区別しない」を選んでください。</translation>
    </message>
    <message>
      <source>That hit was left alone: it reads so already, or replacing it would damage a tag.</source>
      <translation>すでに同じ内容か、タグが壊れるため、置換しませんでした。</translation>
    </message>
    <message>
      <source>A confirmed row stands between those two sentences. Unconfirm it first.</source>
      <translation>2文の間に確定した行があります。先に確定を解除してください。</translation>
    </message>
    <message>
      <source>No alignment can put each of those pairs of sentences in one row.</source>
      <translation>それらの文の組をすべて同じ行に入れられる対応はありません。</translation>
    </message>
    <message>
      <source>The embedding method needs its extra. In hubalign's folder: pip install ".[embedding]"</source>
      <translation>embedding 手法には追加インストールが必要です。hubalign のフォルダーで：pip install ".[embedding]"</translation>
    </message>
    <message>
      <source>Reading the confirmed rows</source>
      <translation>確定した行を読み込み中</translation>
    </message>
    <message>
      <source>Cross-validating</source>
      <translation>交差検証中</translation>
    </message>
    <message>
      <source>The talk has no links. Align it first, with `hubalign.aligned`.</source>
      <translation>この講演には対応がありません。先に `hubalign.aligned` で対応づけてください。</translation>
    </message>
    <message>
      <source>Name the corrected file with `source` or `target`.</source>
      <translation>修正済みのファイルを `source` か `target` で指定してください。</translation>
    </message>
    <message>
      <source>the recording has no such channel</source>
      <translation>録音にそのチャンネルはありません</translation>
    </message>
    <message>
      <source>the file has no such audio track</source>
      <translation>ファイルにその音声トラックはありません</translation>
    </message>
    <message>
      <source>the recording has one channel only</source>
      <translation>この録音のチャンネルは1つだけです</translation>
    </message>
    <message>
      <source>Reading the recording</source>
      <translation>録音を読み込み中</translation>
    </message>
    <message>
      <source>the file is not a recording that can be read, or it is damaged</source>
      <translation>読み込める録音でないか、壊れています</translation>
    </message>
    <message>
      <source>the file holds no sound</source>
      <translation>ファイルに音声がありません</translation>
    </message>
    <message>
      <source>this is not a bitext file: it needs "source" and "target", or Whisper's "segments"</source>
      <translation>対訳ファイルではありません。"source" と "target"、または Whisper の "segments" が必要です</translation>
    </message>
    <message>
      <source>JSON must be in UTF-8; save it again as that</source>
      <translation>JSON は UTF-8 で保存し直してください</translation>
    </message>
    <message>
      <source>the JSON is nested too deeply, or holds an endless number</source>
      <translation>JSON の入れ子が深すぎるか、極端な数値があります</translation>
    </message>
    <message>
      <source>this must be a list</source>
      <translation>ここはリストでなければなりません</translation>
    </message>
    <message>
      <source>this must be a language code such as "ja"</source>
      <translation>ここは "ja" などの言語コードでなければなりません</translation>
    </message>
    <message>
      <source>"origin" must lie within the units, after the one before</source>
      <translation>"origin" は単位の範囲内で、直前のものより後でなければなりません</translation>
    </message>
    <message>
      <source>a row must be a source, a target and a score</source>
      <translation>各行には原文・訳文・スコアが必要です</translation>
    </message>
    <message>
      <source>xtargets must be two lists of ids with a semicolon between them</source>
      <translation>xtargets は、セミコロンで区切った2つの id の並びでなければなりません</translation>
    </message>
    <message>
      <source>a ladder holds no text; name its two texts with --texts SOURCE TARGET</source>
      <translation>ラダーには本文がありません。--texts SOURCE TARGET で2つのテキストを指定してください</translation>
    </message>
    <message>
      <source>a rung must be two line numbers, and perhaps a score</source>
      <translation>ラダーの各行は、2つの行番号とスコア（任意）でなければなりません</translation>
    </message>
    <message>
      <source>the rung lies above the one before it</source>
      <translation>行番号が直前の行より小さくなっています</translation>
    </message>
    <message>
      <source>the header has lost its source or its target column</source>
      <translation>見出しに source か target の列がありません</translation>
    </message>
    <message>
      <source>the row is cut off</source>
      <translation>行が途中で切れています</translation>
    </message>
    <message>
      <source>a &lt;tuv&gt; has no &lt;seg&gt;</source>
      <translation>&lt;tuv&gt; に &lt;seg&gt; がありません</translation>
    </message>
    <message>
      <source>the file is packed in a way that Word and Excel do not use; save it again</source>
      <translation>Word や Excel が使わない方式で圧縮されています。保存し直してください</translation>
    </message>
    <message>
      <source>an entry must be a headword, perhaps a [reading], and /glosses/</source>
      <translation>項目は、見出し語、[読み]（任意）、/訳語/ の形でなければなりません</translation>
    </message>
    <message>
      <source>the file is empty</source>
      <translation>ファイルが空です</translation>
    </message>
    <message>
      <source>a line must hold a source, a tab and a target</source>
      <translation>各行には原文、タブ、訳文が必要です</translation>
    </message>
    <message>
      <source>a glossary needs terms in two languages, in two columns</source>
      <translation>用語集には、2言語の用語が2列に必要です</translation>
    </message>
    <message>
      <source>this is a folder or a device, not a file</source>
      <translation>ファイルではなく、フォルダーかデバイスです</translation>
    </message>
    <message>
      <source>this file is write-protected, and was left as it is; choose another name</source>
      <translation>このファイルは書き込み禁止のため、変更していません。別の名前を選んでください</translation>
    </message>
    <message>
      <source>this is also the input, and would be overwritten; choose another name</source>
      <translation>入力ファイルを上書きしてしまいます。別の名前にしてください</translation>
    </message>
    <message>
      <source>this file is a project, and would be overwritten; choose another name</source>
      <translation>このファイルはプロジェクトで、上書きされてしまいます。別の名前を選んでください</translation>
    </message>
    <message>
      <source>Looking at the files</source>
      <translation>ファイルを確認中</translation>
    </message>
    <message>
      <source>the folder holds no file of a kind that can be read</source>
      <translation>フォルダーに読み込める種類のファイルがありません</translation>
    </message>
    <message>
      <source>two transcripts have no links, so they cannot be finished work</source>
      <translation>2つの転記には対応がないため、修正済みとしては扱えません</translation>
    </message>
    <message>
      <source>the file holds no speech</source>
      <translation>ファイルに発話がありません</translation>
    </message>
    <message>
      <source>the file holds no sentences</source>
      <translation>ファイルに文がありません</translation>
    </message>
    <message>
      <source>the file has no links; align it first</source>
      <translation>ファイルに対応がありません。先に対応づけてください</translation>
    </message>
    <message>
      <source>the file holds one side only; give the other side's transcript too</source>
      <translation>ファイルには片側しかありません。もう一方の転記も指定してください</translation>
    </message>
    <message>
      <source>the table has a header, but no rows</source>
      <translation>表に見出しはありますが、行がありません</translation>
    </message>
    <message>
      <source>no column holds text</source>
      <translation>テキストの列がありません</translation>
    </message>
    <message>
      <source>the row is cut off: it lacks a time or its text</source>
      <translation>行が途中で切れています。時刻かテキストがありません</translation>
    </message>
    <message>
      <source>the times are too short for the text; if they are fractions of a day, format them as times</source>
      <translation>テキストに対して時間が短すぎます。1日を1とする値なら、セルの書式を時刻にしてください</translation>
    </message>
    <message>
      <source>this is more than a sheet can hold; export as TSV</source>
      <translation>1つのシートに収まりません。TSV で書き出してください</translation>
    </message>
    <message>
      <source>this is more than a cell can hold; export as TSV</source>
      <translation>1つのセルに収まりません。TSV で書き出してください</translation>
    </message>
    <message>
      <source>this is not an .xlsx workbook; save it as one</source>
      <translation>.xlsx のブックではありません。.xlsx で保存してください</translation>
    </message>
    <message>
      <source>the document has no text</source>
      <translation>文書にテキストがありません</translation>
    </message>
    <message>
      <source>this is not a Word document</source>
      <translation>Word 文書ではありません</translation>
    </message>
    <message>
      <source>a table has more columns than Word allows</source>
      <translation>表の列数が Word の上限を超えています</translation>
    </message>
    <message>
      <source>a line of an ELITR transcript must be P or C, two times and the text</source>
      <translation>ELITR の転記の各行には、P か C、2つの時刻、本文が必要です</translation>
    </message>
    <message>
      <source>the event refers to a point that the timeline lacks</source>
      <translation>イベントが時間軸にない点を参照しています</translation>
    </message>
    <message>
      <source>no line has times such as 0:00:01.000,0:00:02.500</source>
      <translation>0:00:01.000,0:00:02.500 のような時刻の行がありません</translation>
    </message>
    <message>
      <source>no line has times such as 00:00:01,000 --&gt; 00:00:02,500</source>
      <translation>00:00:01,000 --&gt; 00:00:02,500 のような時刻の行がありません</translation>
    </message>
    <message>
      <source>the file is cut off</source>
      <translation>ファイルが途中で切れています</translation>
    </message>
    <message>
      <source>this is not a TextGrid saved as a text file</source>
      <translation>テキスト形式で保存された TextGrid ではありません</translation>
    </message>
    <message>
      <source>the TextGrid is cut off</source>
      <translation>TextGrid が途中で切れています</translation>
    </message>
    <message>
      <source>there is more here than the sizes above allow for</source>
      <translation>上に書かれた個数より多くの内容があります</translation>
    </message>
    <message>
      <source>the talk has no links; align it first</source>
      <translation>この講演には対応がありません。先に対応づけてください</translation>
    </message>
    <message>
      <source>no row is confirmed, so there is nothing to write</source>
      <translation>確定した行がないため、書き出すものがありません</translation>
    </message>
    <message>
      <source>Write a time as seconds, as m:ss.s or as h:mm:ss.</source>
      <translation>時刻は、秒数、m:ss.s、h:mm:ss のいずれかで入力してください。</translation>
    </message>
    <message>
      <source>The background process ended unexpectedly. Nothing was lost.</source>
      <translation>バックグラウンド処理が予期せず終了しました。失われたものはありません。</translation>
    </message>
    <message>
      <source>--scheduler needs its extra. In hubalign's folder: pip install ".[cluster]"</source>
      <translation>--scheduler には追加インストールが必要です。hubalign のフォルダーで：pip install ".[cluster]"</translation>
    </message>
    <message>
      <source>A worker process was killed, perhaps for lack of memory. Run this again.</source>
      <translation>作業プロセスが強制終了されました。メモリ不足かもしれません。もう一度実行してください。</translation>
    </message>
    <message>
      <source>Preparing the dictionaries (first run only)</source>
      <translation>辞書を準備中（初回のみ）</translation>
    </message>
    <message>
      <source>the dictionary has no entries</source>
      <translation>辞書に項目がありません</translation>
    </message>
    <message>
      <source>Downloading the dictionary</source>
      <translation>辞書をダウンロード中</translation>
    </message>
    <message>
      <source>this is not JMdict's XML file, which is named JMdict_e or JMdict_e.gz</source>
      <translation>JMdict の XML ファイル（JMdict_e または JMdict_e.gz）ではありません</translation>
    </message>
    <message>
      <source>Counting contexts</source>
      <translation>文脈を集計中</translation>
    </message>
    <message>
      <source>Comparing contexts</source>
      <translation>文脈を比較中</translation>
    </message>
    <message>
      <source>Ranking the candidates</source>
      <translation>候補を順位づけ中</translation>
    </message>
    <message>
      <source>No development pair occurs in the texts. Give pairs whose words do, source word first.</source>
      <translation>開発用の訳語対がテキストに現れません。テキストに現れる対を、原語を先にして指定してください。</translation>
    </message>
    <message>
      <source>Weighing pairs</source>
      <translation>訳語対を評価中</translation>
    </message>
    <message>
      <source>Reading the text</source>
      <translation>テキストを読み込み中</translation>
    </message>
    <message>
      <source>A sentence cannot be empty. To be rid of it, delete it.</source>
      <translation>文を空にはできません。不要なら削除してください。</translation>
    </message>
    <message>
      <source>A sentence cannot end before it starts.</source>
      <translation>終了時刻を開始時刻より前にはできません。</translation>
    </message>
    <message>
      <source>Select some words of the sentence first.</source>
      <translation>先に文の中の語を選択してください。</translation>
    </message>
    <message>
      <source>the log is written as CSV, so the name must end in .csv</source>
      <translation>ログは CSV で書き出すため、名前は .csv で終わる必要があります</translation>
    </message>
    <message>
      <source>the name's ending picks the format, and must be .csv or .xlsx</source>
      <translation>形式は拡張子で決まります。.csv か .xlsx にしてください</translation>
    </message>
    <message>
      <source>Counting</source>
      <translation>集計中</translation>
    </message>
    <message>
      <source>Reading the log</source>
      <translation>ログを読み込み中</translation>
    </message>
    <message>
      <source>there are no aligned files here</source>
      <translation>対応づけ済みのファイルがありません</translation>
    </message>
    <message>
      <source>Aligning</source>
      <translation>対応づけ中</translation>
    </message>
    <message>
      <source>no talk is corrected yet; confirm all of a talk's rows first</source>
      <translation>修正済みの講演がまだありません。先に講演の行をすべて確定してください</translation>
    </message>
    <message>
      <source>no file here holds both sides of a talk, and no two could be paired by name</source>
      <translation>両側を含むファイルがなく、名前で組にできるファイルもありません</translation>
    </message>
    <message>
      <source>Exporting</source>
      <translation>書き出し中</translation>
    </message>
    <message>
      <source>no talk has a confirmed row</source>
      <translation>確定した行のある講演がありません</translation>
    </message>
    <message>
      <source>the project has no talks</source>
      <translation>プロジェクトに講演がありません</translation>
    </message>
    <message>
      <source>no other side was found for this, nor could any two files be paired</source>
      <translation>相手のファイルが見つからず、組にできるファイルもありません</translation>
    </message>
    <message>
      <source>Reading the talks</source>
      <translation>講演を読み込み中</translation>
    </message>
    <message>
      <source>another window or command has changed this talk, so this edit was not made</source>
      <translation>別のウィンドウかコマンドがこの講演を変更したため、この編集は行いませんでした</translation>
    </message>
    <message>
      <source>Replacing</source>
      <translation>置換中</translation>
    </message>
    <message>
      <source>Searching</source>
      <translation>検索中</translation>
    </message>
    <message>
      <source>A talk needs a name.</source>
      <translation>講演には名前が必要です。</translation>
    </message>
    <message>
      <source>Choose at least one talk to hand out.</source>
      <translation>配布する講演を1つ以上選んでください。</translation>
    </message>
    <message>
      <source>Copying the talks</source>
      <translation>講演をコピー中</translation>
    </message>
    <message>
      <source>this is the project that is being merged into</source>
      <translation>これは統合先のプロジェクトです</translation>
    </message>
    <message>
      <source>That conflict has been settled meanwhile.</source>
      <translation>その競合はすでに解決されています。</translation>
    </message>
    <message>
      <source>Updating the project for this version of hubalign</source>
      <translation>プロジェクトをこのバージョンの hubalign 用に更新中</translation>
    </message>
    <message>
      <source>no file here holds an aligned talk</source>
      <translation type="unfinished"></translation>
    </message>
    <message>
      <source>it holds one side only, and was left out</source>
      <translation type="unfinished"></translation>
    </message>
    <message>
      <source>Copying</source>
      <translation>コピー中</translation>
    </message>
    <message>
      <source>this exists already and may hold somebody's work; choose another name</source>
      <translation>すでに存在し、誰かの作業が入っているかもしれません。別の名前にしてください</translation>
    </message>
    <message>
      <source>a newer hubalign made this project; upgrade to open it</source>
      <translation>新しい hubalign で作られたプロジェクトです。開くには更新してください</translation>
    </message>
    <message>
      <source>the project holds triggers or views that hubalign did not make</source>
      <translation>hubalign が作っていないトリガーかビューがプロジェクトにあります</translation>
    </message>
    <message>
      <source>the project is damaged: its log has a gap</source>
      <translation>プロジェクトが壊れています。ログに欠落があります</translation>
    </message>
    <message>
      <source>this is a folder, or permission to read it is denied</source>
      <translation>フォルダーか、読み取り権限のないファイルです</translation>
    </message>
    <message>
      <source>the project no longer has this talk</source>
      <translation>この講演はプロジェクトにもうありません</translation>
    </message>
    <message>
      <source>the disk is full, so nothing was stored</source>
      <translation>ディスクがいっぱいのため、保存されませんでした</translation>
    </message>
    <message>
      <source>the project or its folder is read-only, or it has been moved, so nothing was stored</source>
      <translation>プロジェクトかそのフォルダーが読み取り専用か、移動されたため、保存されませんでした</translation>
    </message>
    <message>
      <source>the project's folder is read-only, full or gone, so nothing was stored</source>
      <translation>プロジェクトのフォルダーが読み取り専用か、いっぱいか、なくなったため、保存されませんでした</translation>
    </message>
    <message>
      <source>the disk is full or cannot be reached, so nothing was stored</source>
      <translation>ディスクがいっぱいか、アクセスできないため、保存されませんでした</translation>
    </message>
    <message>
      <source>the project is damaged or cut off, and was left as it is; File &gt; Restore a backup may help</source>
      <translation>プロジェクトが壊れているか途中で切れています。ファイルには手を付けていません。「ファイル」の「バックアップから復元」をお試しください</translation>
    </message>
    <message>
      <source>this is not a hubalign project, or its start is damaged</source>
      <translation>hubalign のプロジェクトでないか、先頭が壊れています</translation>
    </message>
    <message>
      <source>another program is using the project; try again when it has finished</source>
      <translation>他のプログラムがプロジェクトを使用中です。終わってからやり直してください</translation>
    </message>
  </context>
</TS>
