// A tool call, whole, as a person can judge it.
import { useMemo } from 'preact/hooks';
import type { PermissionRequest } from '../../../core/answers.ts';
import { linesOf } from '../../../core/call/compare.ts';
import { type Body, bodyOf, cautionsOf, type Field, remarksOf, type Section } from '../../../core/call/layout.ts';
import { Batches, heightOf, LongText } from './detail-batches.tsx';
import { Diff, Heading } from './detail-diff.tsx';
import { reveal } from './reveal.tsx';
import { ScrollBox } from './scroll-box.tsx';

export function CallDetail({ request }: { request: PermissionRequest }) {
  const { detail, diffs } = request;
  const body = useMemo(() => <CallBody body={bodyOf({ detail, diffs })} />, [detail, diffs]);
  return (
    <>
      {cautionsOf(request).map((caution) => (
        <p class="warning">{reveal(caution)}</p>
      ))}
      {body}
      {remarksOf(request).map(({ words, quoted, isCode }) => (
        <p class="hint">
          {words}
          {isCode ? <code>{reveal(quoted)}</code> : reveal(quoted)}
        </p>
      ))}
    </>
  );
}

function CallBody({ body }: { body: Body }) {
  switch (body.is) {
    case 'command':
      return (
        <ScrollBox label="Command" kind="code">
          <Text text={body.text} isNumbered />
        </ScrollBox>
      );
    case 'patch':
      return (
        <>
          {body.files.map((file) => (
            <p class="file">{reveal(file)}</p>
          ))}
          <ScrollBox label="Changes" kind="code">
            <Text text={body.text} isNumbered />
          </ScrollBox>
        </>
      );
    case 'fields':
      return (
        <ScrollBox label="Input" kind="code">
          {body.fields.length === 0 ? 'No input' : <Fields fields={body.fields} />}
        </ScrollBox>
      );
    case 'changes':
      return <Changes sections={body.sections} />;
  }
}

/** Several lines are numbered, so that a new command cannot pass for a line that wrapped. */
function Text({ text, isNumbered }: { text: string; isNumbered?: boolean }) {
  const lines = useMemo(() => linesOf(text), [text]);
  const digits = isNumbered && lines.length > 1 ? String(lines.length).length : 0;
  return (
    <pre class={digits ? 'call-text numbered' : 'call-text'} style={{ '--digits': digits }}>
      <Batches
        items={lines}
        height={heightOf}
        draw={(line, index) => (
          <span class="call-line" data-number={index + 1}>
            <LongText text={line} />
          </span>
        )}
      />
    </pre>
  );
}

function Fields({ fields }: { fields: Field[] }) {
  return (
    <Batches
      items={fields}
      height={({ value }) => heightOf(value)}
      draw={({ name, value }) => (
        <dl class="call-field">
          <dt>{reveal(name)}</dt>
          <dd>
            <Text text={value} />
          </dd>
        </dl>
      )}
    />
  );
}

/** Every file is named above the box, so that none can hide below its edge. */
function Changes({ sections }: { sections: Section[] }) {
  return (
    <>
      {sections.map((section) => (
        <Heading section={section} />
      ))}
      <ScrollBox label="Changes" kind="code">
        <Batches
          items={sections}
          height={({ rows }) => rows.length + 2}
          draw={(section) => (
            <>
              {sections.length > 1 && <p class="diff-title">{reveal(section.file)}</p>}
              <Diff section={section} />
            </>
          )}
        />
      </ScrollBox>
    </>
  );
}
