import { useMemo, useState } from 'preact/hooks';
import type { Section } from '../../../core/call/layout.ts';
import { type DiffLine, type Fold, foldLabel, type Row, SIGNS } from '../../../core/call/rows.ts';
import { type DiffSpan, foldedLabel, spansOf } from '../../../core/call/spans.ts';
import { Batches, heightOf, LongText } from './detail-batches.tsx';
import { reveal } from './reveal.tsx';

export function Heading({ section: { file, notes, added, removed } }: { section: Section }) {
  return (
    <div class="diff-heading">
      <p class="file">{reveal(file)}</p>
      <p class="diff-notes">
        <span class="diff-count added">+{added.toLocaleString('en')}</span>{' '}
        <span class="diff-count removed">−{removed.toLocaleString('en')}</span>
        {notes.map((note) => [' · ', reveal(note)])}
      </p>
    </div>
  );
}

export function Diff({ section: { rows, digits } }: { section: Section }) {
  return (
    <div class="diff" style={{ '--digits': digits }}>
      {rows.length === 0 ? <p class="diff-empty">No text</p> : <Rows rows={rows} />}
    </div>
  );
}

function Rows({ rows }: { rows: Row[] }) {
  return (
    <Batches
      items={rows}
      height={(row) => (row.is === 'fold' ? 2 : heightOf(row.text))}
      draw={(row) => (row.is === 'fold' ? <Folded fold={row} /> : <DiffRow line={row} />)}
    />
  );
}

function Folded({ fold }: { fold: Fold }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="diff-fold" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {foldLabel(fold)}
      </button>
      {isOpen && <Rows rows={fold.lines} />}
    </>
  );
}

function DiffRow({ line }: { line: DiffLine }) {
  const spans = useMemo(() => spansOf(line), [line]);
  return (
    <span class={`diff-line ${line.is}`}>
      <span class="diff-number">{line.number}</span>
      <span class="diff-sign">{SIGNS[line.is]}</span>
      <span class="diff-text">
        {spans.map((span) => (
          <Stretch span={span} />
        ))}
        {line.ending && <span class="diff-ending">{line.ending}</span>}
      </span>
    </span>
  );
}

const withTabs = (text: string) =>
  text.split(/(\t)/).map((part) => (part === '\t' ? <span class="diff-tab">{part}</span> : reveal(part)));

function Stretch({ span }: { span: DiffSpan }) {
  const [isOpen, setOpen] = useState(false);
  if (span.is === 'folded' && !isOpen)
    return (
      <button type="button" class="diff-fold inline" onClick={() => setOpen(true)}>
        {foldedLabel(span)}
      </button>
    );
  const text = <LongText text={span.text} draw={withTabs} />;
  const marked = span.is === 'blank' ? <span class="diff-blank">{text}</span> : text;
  return span.isChanged ? <mark class="diff-word">{marked}</mark> : marked;
}
